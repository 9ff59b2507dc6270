#include "runtime/report/reasons.h"

#include <string.h>

#include "lang/base/suggest.h"
#include "runtime/report/report.h"

/* An explanation must stay short enough to read. Facts are followed to their rules up to DEEPEST_INDENT. */
enum { MOST_TESTS = 8, LONGEST_TEST = 70, LONGEST_VALUE = 120, MOST_RULES = 8, DEEPEST_INDENT = 12 };

/* Each link path costs a search of the whole graph, so one explanation spells out only so many. */
enum { MOST_PATHS = 200 };

static sr_indexes *list_fact_rules(sr_arena *arena, const sr_program *program) {
    sr_indexes *fact_rules = SR_NEW_ARRAY(arena, sr_indexes, program->facts.count);
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        sr_routine routine = program->rules.items[rule].routine;
        for (uint32_t at = routine.start; at < routine.end; at++) {
            if (program->code.items[at].opcode != SR_OP_ESTABLISH) {
                continue;
            }
            sr_indexes *rules = &fact_rules[program->code.items[at].operand];
            if (rules->count == 0 || rules->items[rules->count - 1] != rule) {
                SR_PUSH(arena, *rules, rule);
            }
        }
    }
    return fact_rules;
}

sr_explainer sr_explainer_open(sr_arena *arena, sr_evaluation *evaluation) {
    return (sr_explainer){.arena = arena,
                          .evaluation = evaluation,
                          .program = evaluation->world->program,
                          .vm = sr_vm_open(evaluation),
                          .variables = sr_variables_set(arena, evaluation->world->project),
                          .fact_rules = list_fact_rules(arena, evaluation->world->program)};
}

void sr_explainer_keep(sr_explainer *explainer, const sr_step_state *step, const sr_buffer *paragraph) {
    if (paragraph->length > 0) {
        sr_strings *steps =
            SR_MAP_OBTAIN(explainer->arena, &explainer->blocks, sr_buffer_text(paragraph), sr_strings);
        SR_PUSH(explainer->arena, *steps, sr_step_name(step));
    }
}

void sr_explainer_close(sr_explainer *explainer, sr_buffer *out, size_t step_count) {
    SR_EACH(entry, explainer->blocks.entries) {
        const sr_strings *steps = entry->value;
        int first_line = (int)strcspn(entry->key, "\n");
        const char *label =
            steps->count < step_count
                ? sr_text_format(out->arena, " [%s]", sr_strings_join(out->arena, *steps, ", "))
                : "";
        sr_buffer_print(out, "%s%.*s%s%s", out->length ? "\n" : "", first_line, entry->key, label,
                        entry->key + first_line);
    }
    sr_vm_close(&explainer->vm);
}

static bool run_traced(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule,
                       bool skips_outputs) {
    explainer->vm.trace = SR_NEW(explainer->arena, sr_trace);
    *explainer->vm.trace = (sr_trace){.arena = explainer->arena, .skips_outputs = skips_outputs};
    sr_vm_enter(&explainer->vm, step);
    return sr_vm_run(&explainer->vm, rule);
}

bool sr_explainer_run(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule) {
    return run_traced(explainer, step, rule, false);
}

bool sr_rule_can(const sr_program *program, const sr_rule *rule, sr_instruction_filter *accepts,
                 const void *wanted) {
    for (uint32_t at = rule->routine.start; at < rule->routine.end; at++) {
        if (accepts(program, program->code.items[at], wanted)) {
            return true;
        }
    }
    return false;
}

static const char *target_name(const sr_explainer *explainer, uint32_t target) {
    return sr_evaluation_target(explainer->evaluation, target)->name;
}

/* The link path from a target to one that it reaches. After MOST_PATHS, only its two ends are named. */
static const char *describe_path(sr_explainer *explainer, uint32_t from, uint32_t to) {
    if (from == to) {
        return target_name(explainer, from);
    }
    if (explainer->path_count++ >= MOST_PATHS) {
        return sr_text_format(explainer->arena, "%s -> ... -> %s", target_name(explainer, from),
                              target_name(explainer, to));
    }
    return sr_graph_path(explainer->arena, &explainer->evaluation->world->graph, from, to);
}

/* The test as it was written, on one line, and without a long list of patterns. */
static const char *quote_test(sr_arena *arena, sr_span span, sr_language language) {
    const char *text = sr_strings_join(arena, sr_text_split(arena, sr_span_text(arena, span), " \t\n"), " ");
    text =
        sr_text_replace(arena, sr_text_replace(arena, text, "( ", "("), "<lang>", sr_language_name(language));
    size_t list = strcspn(text, "(");
    if (strlen(text) <= LONGEST_TEST) {
        return text;
    }
    return list < LONGEST_TEST && !memchr(text, '"', list)
               ? sr_text_format(arena, "%.*s(...)", (int)list, text)
               : sr_text_format(arena, "%.*s...", LONGEST_TEST, text);
}

static const char *describe_reading(const sr_explainer *explainer, const sr_step_state *step,
                                    const sr_reading *reading) {
    sr_arena *arena = explainer->arena;
    if (!reading->value) {
        const char *near =
            reading->is_variable ? sr_suggest_nearest(reading->name, explainer->variables) : NULL;
        bool known = sr_strings_find(explainer->program->known_variables, reading->name);
        near = near || !reading->is_variable
                   ? near
                   : sr_suggest_nearest(reading->name, explainer->program->known_variables);
        bool hints = near && !known && strcmp(near, reading->name) != 0;
        return sr_text_format(arena, "%s is unset%s%s%s", reading->name, hints ? " (did you mean " : "",
                              hints ? near : "", hints ? "?)" : "");
    }
    const char *value = sr_text_format(arena, "%s = \"%.*s%s\"", reading->name, LONGEST_VALUE, reading->value,
                                       strlen(reading->value) > LONGEST_VALUE ? "..." : "");
    if (sr_map_find(&explainer->evaluation->world->settings->definitions, reading->name)) {
        return sr_text_format(arena, "%s by -D", value);
    }
    bool elsewhere = reading->holder != SR_NO_VERTEX && reading->holder != step->target;
    return elsewhere ? sr_text_format(arena, "%s in the directory of %s", value,
                                      target_name(explainer, reading->holder))
                     : value;
}

static const char *describe_reach(sr_explainer *explainer, const sr_step_state *step, uint32_t query,
                                  bool result) {
    sr_world *world = explainer->evaluation->world;
    sr_search search = *sr_world_search(world, query, step->source->language);
    if (search.direct && search.reach == SR_REACH_FLAG) {
        return result ? sr_reach_step_flag(step->source, search.globs) : NULL;
    }
    if (explainer->path_count++ >= MOST_PATHS) {
        return NULL;
    }
    search.via = result ? search.via : (sr_strings){0};
    const char *path = sr_reach_path(explainer->arena, &world->index, &search, step->target);
    return path && !result ? sr_text_format(explainer->arena, "only by such paths as %s", path) : path;
}

static const char *describe_test(sr_explainer *explainer, const sr_step_state *step,
                                 const sr_traced_test *test) {
    sr_arena *arena = explainer->arena;
    sr_instruction instruction = explainer->program->code.items[test->address];
    sr_strings details = {0};
    SR_EACH(reading, test->readings) {
        SR_PUSH(arena, details, describe_reading(explainer, step, reading));
    }
    const char *path = instruction.opcode == SR_OP_REACHES
                           ? describe_reach(explainer, step, instruction.operand, test->result)
                           : NULL;
    if (path) {
        SR_PUSH(arena, details, path);
    }
    const char *detail = sr_strings_join(arena, details, ", ");
    if (details.count == 1 && (instruction.opcode == SR_OP_IS_TRUE || instruction.opcode == SR_OP_IS_SET)) {
        return detail;
    }
    const char *text =
        quote_test(arena, explainer->program->origins.items[test->address].span, step->source->language);
    return sr_text_format(arena, "%s%s%s%s", text, test->result ? "" : " is false", *detail ? ": " : "",
                          detail);
}

/* The first step of the target for which the rule fires, or NULL. */
static const sr_step_state *firing_step(sr_explainer *explainer, uint32_t target, const sr_rule *rule) {
    sr_step_states steps = sr_evaluation_steps(explainer->evaluation, target);
    SR_EACH(step, steps) {
        if (run_traced(explainer, step, rule, true)) {
            return step;
        }
    }
    return NULL;
}

static bool write_witness(sr_explainer *explainer, sr_buffer *out, uint32_t asked, uint32_t target,
                          uint32_t fact, int indent) {
    SR_EACH(index, explainer->fact_rules[fact]) {
        const sr_rule *rule = &explainer->program->rules.items[*index];
        const sr_step_state *step = firing_step(explainer, target, rule);
        if (step) {
            const char *path = target == asked ? NULL : describe_path(explainer, asked, target);
            sr_buffer_print(out, "%*ssaid by %s%s%s\n", indent, "", sr_rule_describe(out->arena, rule),
                            path ? " at the end of " : "", path ? path : "");
            sr_explainer_reasons(explainer, out, step, rule, indent + 2);
            return true;
        }
    }
    return false;
}

/* Finds the nearest target of which a rule says the fact. */
static void write_fact(sr_explainer *explainer, sr_buffer *out, uint32_t asked, uint32_t fact, int indent) {
    if (!sr_map_mark(explainer->arena, &explainer->traced_facts, explainer->program->facts.items[fact])) {
        sr_buffer_print(out, "%*sas above\n", indent, "");
        return;
    }
    uint32_t start = sr_vertex_built(asked);
    sr_arena scratch = {0};
    sr_indexes nearest_first = {0};
    sr_digraph_search(&scratch, &explainer->evaluation->world->graph.down, (sr_indexes){&start, 1, 1}, NULL,
                      &nearest_first);
    SR_EACH(vertex, nearest_first) {
        uint32_t target = sr_vertex_target(*vertex);
        if (*vertex == sr_vertex_built(target) && sr_facts_hold(explainer->evaluation, fact, target) &&
            write_witness(explainer, out, asked, target, fact, indent)) {
            break;
        }
    }
    sr_arena_free(&scratch);
}

/* Names the rules that could have said the fact, each of which can be asked about in turn. */
static void write_missing_fact(sr_explainer *explainer, sr_buffer *out, uint32_t fact, int indent) {
    sr_strings names = {0};
    SR_EACH(index, explainer->fact_rules[fact]) {
        SR_PUSH(explainer->arena, names, explainer->program->rules.items[*index].name);
    }
    sr_buffer_print(out, "%*s%s%s\n", indent, "", names.count ? "none of these fired: " : "no rule says it",
                    sr_report_some(out->arena, names, MOST_RULES));
}

void sr_explainer_reasons(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                          const sr_rule *rule, int indent) {
    bool fired = run_traced(explainer, step, rule, true);
    const sr_trace *trace = explainer->vm.trace;
    sr_map shown = {0};
    size_t deciding = 0;
    SR_EACH(test, trace->tests) {
        sr_instruction instruction = explainer->program->code.items[test->address];
        if ((test->result != test->negated) != fired || deciding++ >= MOST_TESTS) {
            continue;
        }
        const char *line = describe_test(explainer, step, test);
        if (sr_map_mark(explainer->arena, &shown, line)) {
            sr_buffer_print(out, "%*s%s%s\n", indent, "", line,
                            !fired && test->negated ? ", which the rule excludes" : "");
        }
        if (instruction.opcode == SR_OP_USES && test->result && indent < DEEPEST_INDENT) {
            write_fact(explainer, out, step->target, instruction.operand, indent + 2);
        } else if (instruction.opcode == SR_OP_USES && !test->result && !fired) {
            write_missing_fact(explainer, out, instruction.operand, indent + 2);
        }
    }
    if (deciding > MOST_TESTS) {
        sr_buffer_print(out, "%*sand %zu more\n", indent, "", deciding - MOST_TESTS);
    }
}

const char *sr_explainer_origin(sr_explainer *explainer, const sr_step_state *step, const sr_vote *vote) {
    sr_arena *arena = explainer->arena;
    const sr_step_state *origin = &explainer->evaluation->steps.items[vote->origin];
    const char *rule = sr_rule_describe(arena, vote->rule);
    if (vote->route == SR_ROUTE_OWN) {
        return rule;
    }
    if (vote->route == SR_ROUTE_UP) {
        const char *path = describe_path(explainer, step->target, origin->target);
        return sr_text_format(arena, "%s, for the %s step of %s", rule, sr_step_name(origin), path);
    }
    const char *path =
        vote->route == SR_ROUTE_DOWN ? describe_path(explainer, vote->via, step->target) : NULL;
    return sr_text_format(arena, "%s, to agree with the link of %s", rule,
                          path ? path : target_name(explainer, vote->via));
}

const char *sr_explainer_defeat(sr_explainer *explainer, const sr_vote *loser, const sr_vote *winner) {
    bool changes_code = loser->argument->option->changes_code;
    if (!winner ||
        (changes_code && sr_vote_compare_ranks(loser, winner) >= 0 && winner->route == SR_ROUTE_UP)) {
        return "the link holds code that was compiled with it on";
    }
    if (winner->route == SR_ROUTE_DOWN || winner->route == SR_ROUTE_FOLLOWED) {
        return sr_text_format(explainer->arena, "it must agree with %s", target_name(explainer, winner->via));
    }
    if (loser->strength != winner->strength) {
        return "it is weaker";
    }
    if (loser->rule->layer != winner->rule->layer) {
        return "its layer is lower";
    }
    return sr_argument_agrees(loser->argument, winner->argument) ? "the variant refines it" : "they conflict";
}

void sr_explainer_absence(sr_explainer *explainer, sr_buffer *out, uint32_t target) {
    if (!explainer->evaluation->world->selected[target]) {
        sr_buffer_add(out, "Its own code is not instrumented, as --target leaves it out.\n");
    } else if (explainer->evaluation->skipped[target]) {
        sr_buffer_add(out, "Its own code is not instrumented, because of 'skip'\n");
        write_witness(explainer, out, target, target, SR_FACT_SKIPPED, 2);
    }
}
