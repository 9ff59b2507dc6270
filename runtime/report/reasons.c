#include "runtime/report/reasons.h"

#include "runtime/report/condition_text.h"
#include "runtime/report/names.h"

/* These limits keep an explanation short enough to read. */
enum {
    MOST_TESTS = 8,          /* Further tests that decided one rule are only counted. */
    MOST_NAMED_RULES = 8,    /* Further rules that could have said a fact are only counted. */
    MOST_SKIPPED_STEPS = 10, /* The reasons of further steps with `skip source` are left out. */
    MOST_SOURCES = 4,        /* Further sources of such a step are only counted. */
    DEEPEST_INDENT = 12      /* A fact that is tested this far in is not followed to its rule. */
};

/* Returns the first step of the target for which the rule fires, or NULL. */
static const sr_step_state *find_firing_step(sr_explainer *explainer, uint32_t target, const sr_rule *rule) {
    sr_step_states steps = sr_evaluation_steps(explainer->evaluation, target);
    SR_EACH(step, steps) {
        if (sr_explainer_trace(explainer, step, rule).holds) {
            return step;
        }
    }
    return NULL;
}

/* Writes the first rule that says the fact of `target` itself, with its reasons. `asked` is the target whose
   test is being explained, which is or links `target`. Returns false if there is no such rule. */
static bool write_rule_of_fact(sr_explainer *explainer, sr_buffer *out, uint32_t asked, uint32_t target,
                               uint32_t fact, int indent) {
    SR_EACH(index, explainer->rules_of_fact[fact]) {
        const sr_rule *rule = &explainer->program->rules.items[*index];
        const sr_step_state *step = find_firing_step(explainer, target, rule);
        if (!step) {
            continue;
        }
        sr_buffer_print(out, "%*ssaid by %s", indent, "", sr_rule_describe(out->arena, rule));
        if (target != asked) {
            sr_buffer_print(out, " at the end of %s", sr_explainer_describe_path(explainer, asked, target));
        }
        sr_buffer_add_char(out, '\n');
        sr_reasons_write(explainer, out, step, rule, indent + 2);
        return true;
    }
    return false;
}

/* Writes the first rule that says `skip source` of the step, with its reasons. */
static void write_rule_that_skips(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                                  int indent) {
    SR_EACH(index, explainer->rules_of_fact[SR_FACT_SOURCE_SKIPPED]) {
        const sr_rule *rule = &explainer->program->rules.items[*index];
        if (sr_explainer_trace(explainer, step, rule).holds) {
            sr_buffer_print(out, "%*ssaid by %s\n", indent, "", sr_rule_describe(out->arena, rule));
            sr_reasons_write(explainer, out, step, rule, indent + 2);
            return;
        }
    }
}

/* Writes why the fact holds of the target `asked`, from the nearest target of which a rule says it. */
static void write_why_fact_holds(sr_explainer *explainer, sr_buffer *out, uint32_t asked, uint32_t fact,
                                 int indent) {
    if (!sr_map_mark(explainer->arena, &explainer->explained_facts, explainer->program->facts.items[fact])) {
        sr_buffer_print(out, "%*sas above\n", indent, "");
        return;
    }
    const sr_evaluation *evaluation = explainer->evaluation;
    uint32_t start = sr_vertex_built(asked);
    sr_arena scratch = {0};
    sr_indexes nearest_first = {0};
    sr_digraph_search(&scratch, &evaluation->view->graph.down, (sr_indexes){&start, 1, 1}, NULL,
                      &nearest_first);
    SR_EACH(vertex, nearest_first) {
        uint32_t target = sr_vertex_target(*vertex);
        if (sr_vertex_is_built(*vertex) && sr_facts_hold(&evaluation->facts, fact, target) &&
            write_rule_of_fact(explainer, out, asked, target, fact, indent)) {
            break;
        }
    }
    sr_arena_free(&scratch);
}

/* Names the rules that could have said the fact. The user can ask about each of them in turn. */
static void write_why_fact_is_missing(sr_explainer *explainer, sr_buffer *out, uint32_t fact, int indent) {
    sr_strings names = {0};
    SR_EACH(index, explainer->rules_of_fact[fact]) {
        SR_PUSH(explainer->arena, names, explainer->program->rules.items[*index].name);
    }
    if (names.count == 0) {
        sr_buffer_print(out, "%*sno rule says it\n", indent, "");
    } else {
        sr_buffer_print(out, "%*snone of these fired: %s\n", indent, "",
                        sr_names_abridge(out->arena, names, MOST_NAMED_RULES));
    }
}

/* Writes one test that decided a rule. Its line is left out if it is among the `written` ones already. */
static void write_test(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                       const sr_traced_test *test, bool rule_fired, sr_map *written, int indent) {
    const char *line = sr_condition_text_describe(explainer, step, test);
    if (sr_map_mark(explainer->arena, written, line)) {
        sr_buffer_print(out, "%*s%s", indent, "", line);
        if (test->negated && !rule_fired && !test->is_unknown) {
            sr_buffer_add(out, ", which the rule excludes");
        }
        sr_buffer_add_char(out, '\n');
    }
    if (test->instruction.opcode != SR_OP_USES) {
        return;
    }
    uint32_t fact = test->instruction.operand;
    if (test->result && indent < DEEPEST_INDENT && fact == SR_FACT_SOURCE_SKIPPED) {
        write_rule_that_skips(explainer, out, step, indent + 2);
    } else if (test->result && indent < DEEPEST_INDENT) {
        write_why_fact_holds(explainer, out, step->target, fact, indent + 2);
    } else if (!test->result && !rule_fired) {
        write_why_fact_is_missing(explainer, out, fact, indent + 2);
    }
}

/* A test "decided" the rule if it spoke for the outcome. In `A or B`, where A is false and B is true, that is
   B. If both are false, it is both. */
void sr_reasons_write(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step, const sr_rule *rule,
                      int indent) {
    if (!sr_rule_is_for(rule, step->in_model->language)) {
        sr_buffer_print(out, "%*sit is only for steps in %s\n", indent, "", sr_language_name(rule->language));
        return;
    }
    sr_trace trace = sr_explainer_trace(explainer, step, rule);
    sr_map written = {0};
    size_t deciding_count = 0;
    SR_EACH(test, trace.tests) {
        bool spoke_for_rule = test->result != test->negated;
        if (spoke_for_rule != trace.holds) {
            continue;
        }
        deciding_count++;
        if (deciding_count <= MOST_TESTS) {
            write_test(explainer, out, step, test, trace.holds, &written, indent);
        }
    }
    if (deciding_count > MOST_TESTS) {
        sr_buffer_print(out, "%*sand %zu more\n", indent, "", deciding_count - MOST_TESTS);
    }
}

static void write_skipped_step(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step) {
    const char *sources =
        sr_text_format(out->arena, "its %s code", sr_language_name(step->in_model->language));
    if (step->in_model->sources.count > 0) {
        sources = sr_names_abridge(out->arena, step->in_model->sources, MOST_SOURCES);
    }
    sr_buffer_print(out, "Not instrumented, because of 'skip source': %s\n", sources);
    explainer->explained_facts = (sr_map){0};
    write_rule_that_skips(explainer, out, step, 2);
}

static void write_skipped_steps(sr_explainer *explainer, sr_buffer *out, uint32_t target) {
    size_t count = 0;
    sr_step_states steps = sr_explainer_steps(explainer, target);
    SR_EACH(step, steps) {
        if (step->is_skipped && ++count <= MOST_SKIPPED_STEPS) {
            write_skipped_step(explainer, out, step);
        }
    }
    if (count > MOST_SKIPPED_STEPS) {
        sr_buffer_add(out, "More sources are skipped; ask about one with --source.\n");
    }
}

void sr_reasons_write_if_skipped(sr_explainer *explainer, sr_buffer *out, uint32_t target) {
    if (!explainer->evaluation->view->selected[target]) {
        sr_buffer_add(out, "Its own code is not instrumented, as --target leaves it out.\n");
    } else if (sr_facts_hold(&explainer->evaluation->facts, SR_FACT_SKIPPED, target)) {
        sr_buffer_add(out, "Its own code is not instrumented, because of 'skip'\n");
        write_rule_of_fact(explainer, out, target, target, SR_FACT_SKIPPED, 2);
    } else {
        write_skipped_steps(explainer, out, target);
    }
}

void sr_reasons_write_if_loader(sr_explainer *explainer, sr_buffer *out, uint32_t target) {
    const char *const *facts = explainer->evaluation->view->loader_facts;
    if (facts && facts[target]) {
        sr_buffer_print(out, "It counts as linking every module, because of 'uses %s'\n", facts[target]);
        explainer->explained_facts = (sr_map){0};
        write_why_fact_holds(explainer, out, target, sr_program_fact(explainer->program, facts[target]), 2);
    }
}
