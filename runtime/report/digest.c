#include "runtime/report/digest.h"

#include <string.h>

#include "runtime/report/explainer.h"

typedef struct {
    sr_arena *arena; /* That of the digest. */
    sr_explainer explainer;
    sr_strings directories; /* Those that rules may have read as `rules.dir`, the longest first. */
    sr_map texts;           /* It has the digest's one copy of each text. */
} digest_maker;

static int compare_lengths(const void *left, const void *right) {
    return (int)strlen(*(const char *const *)right) - (int)strlen(*(const char *const *)left);
}

static sr_strings list_directories(sr_arena *arena, const sr_layers *layers) {
    sr_strings directories = {0};
    SR_EACH(file, layers->files) {
        if (strstr(file->source->text, "rules.dir") && strlen(file->directory) > 1) {
            SR_PUSH(arena, directories, file->directory);
        }
    }
    SR_SORT(directories, compare_lengths);
    return directories;
}

/* Returns the digest's copy of a text, which may be NULL. */
static const char *keep(digest_maker *maker, const char *text) {
    if (!text) {
        return NULL;
    }
    return sr_map_intern(maker->arena, &maker->texts, text);
}

static const char *keep_portable(digest_maker *maker, const char *text) {
    SR_EACH(directory, maker->directories) {
        text = sr_text_replace(maker->explainer.arena, text, *directory, "<rules.dir>");
    }
    return keep(maker, text);
}

static const char *keep_rule(digest_maker *maker, const sr_rule *rule) {
    return keep(maker, sr_rule_describe(maker->explainer.arena, rule));
}

static void add_vote(digest_maker *maker, sr_map *decisions, const sr_vote *vote) {
    const sr_setting *setting = vote->setting;
    const char *text = NULL;
    if (setting->form != SR_FORM_DROP) {
        text = keep_portable(maker, setting->text);
    }
    /* Where several values stand side by side, each is a decision of its own. */
    const char *topic = setting->key->name;
    if (text && (setting->key->holds_many || setting->key->kind == SR_KEY_FLAG)) {
        topic = text;
    }
    *SR_MAP_OBTAIN(maker->arena, decisions, topic, sr_decision) =
        (sr_decision){.text = text, .rule = keep_rule(maker, vote->rule)};
}

static void add_component(digest_maker *maker, sr_map *decisions, const char *component) {
    const sr_requirement *requirement = sr_map_get(&maker->explainer.evaluation->requirements, component);
    const char *text = keep_portable(maker, sr_text_format(maker->explainer.arena, "needs %s", component));
    *SR_MAP_OBTAIN(maker->arena, decisions, text, sr_decision) =
        (sr_decision){.text = text, .rule = keep_rule(maker, requirement->rule)};
}

/* Returns the first rule that says the fact at one of the steps, or NULL. */
static const sr_rule *find_rule_of_fact(sr_explainer *explainer, uint32_t fact, sr_step_states steps) {
    SR_EACH(index, explainer->rules_of_fact[fact]) {
        const sr_rule *rule = &explainer->program->rules.items[*index];
        SR_EACH(step, steps) {
            if (sr_explainer_trace(explainer, step, rule).holds) {
                return rule;
            }
        }
    }
    return NULL;
}

/* `skipping_rule` is the one that says `skip` of the step's target, or NULL. */
static const sr_map *list_decisions(digest_maker *maker, sr_step_state *step, const sr_rule *skipping_rule) {
    sr_map *decisions = SR_NEW(maker->arena, sr_map);
    if (!step->is_instrumented) {
        sr_decision *plain = SR_MAP_OBTAIN(maker->arena, decisions, SR_DIGEST_PLAIN, sr_decision);
        plain->text = SR_DIGEST_PLAIN;
        if (step->is_skipped) {
            skipping_rule = find_rule_of_fact(&maker->explainer, SR_FACT_SOURCE_SKIPPED,
                                              (sr_step_states){.items = step, .count = 1});
        }
        if (skipping_rule) {
            plain->rule = keep_rule(maker, skipping_rule);
        }
        return decisions;
    }
    SR_EACH(vote, step->adapted) {
        if (vote->setting->key->kind != SR_KEY_ENVIRONMENT || step->is_link) {
            add_vote(maker, decisions, vote);
        }
    }
    SR_EACH(component, step->components) {
        add_component(maker, decisions, *component);
    }
    return decisions;
}

static void add_command(digest_maker *maker, sr_digest_target *target, sr_digest_command command) {
    const char *key = command.step;
    if (command.source) {
        key = sr_text_format(maker->explainer.arena, "%s %s", command.step, command.source);
    }
    *SR_MAP_OBTAIN(maker->arena, &target->commands, key, sr_digest_command) = command;
}

static void add_steps(digest_maker *maker, sr_digest_target *target, uint32_t index) {
    const sr_evaluation *evaluation = maker->explainer.evaluation;
    sr_step_states steps = sr_evaluation_steps(evaluation, index);
    const sr_rule *skipping_rule = NULL;
    if (sr_facts_hold(&evaluation->facts, SR_FACT_SKIPPED, index)) {
        skipping_rule = find_rule_of_fact(&maker->explainer, SR_FACT_SKIPPED, steps);
    }
    SR_EACH(step, steps) {
        sr_digest_command command = {.step = sr_language_name(step->in_model->language),
                                     .decisions = list_decisions(maker, step, skipping_rule)};
        if (step->is_link) {
            command.step = "link";
        }
        if (step->in_model->sources.count == 0) {
            add_command(maker, target, command);
        }
        SR_EACH(source, step->in_model->sources) {
            command.source = keep(maker, *source);
            add_command(maker, target, command);
        }
    }
}

static void add_message(digest_maker *maker, sr_digest_target *target, const sr_diagnostic *message) {
    sr_arena *scratch = maker->explainer.arena;
    /* The whole text of a conflict holds places in the rules, which any edit moves. */
    const char *words = message->message;
    if (message->summary && !sr_text_equal(message->summary, message->rule)) {
        words = message->summary;
    }
    const char *text = keep_portable(
        maker, sr_text_format(scratch, "%s \"%s\"", sr_severity_name(message->severity), words));
    *SR_MAP_OBTAIN(maker->arena, &target->messages, text, sr_decision) =
        (sr_decision){.text = text, .rule = keep(maker, message->rule)};
}

sr_digest sr_digest_make(sr_arena *arena, sr_evaluation *evaluation, const sr_layers *layers) {
    sr_arena scratch = {0};
    digest_maker maker = {.arena = arena,
                          .explainer = sr_explainer_open(&scratch, evaluation),
                          .directories = list_directories(&scratch, layers)};
    sr_digest digest = {0};
    SR_EACH(index, evaluation->view->built) {
        const char *name = sr_evaluation_target_name(evaluation, *index);
        add_steps(&maker, SR_MAP_OBTAIN(arena, &digest.targets, name, sr_digest_target), *index);
    }
    SR_EACH(message, evaluation->diagnostics.list) {
        if (message->target) {
            add_message(&maker, SR_MAP_OBTAIN(arena, &digest.targets, message->target, sr_digest_target),
                        message);
        }
    }
    sr_runner_destroy(maker.explainer.runner);
    sr_arena_free(&scratch);
    return digest;
}

void sr_digest_add(sr_arena *arena, sr_digest *digest, const char *topic, const char *text) {
    SR_MAP_OBTAIN(arena, &digest->decisions, topic, sr_decision)->text = sr_text_copy(arena, text);
}
