#include "runtime/golden/coverage.h"

#include <string.h>

#include "runtime/golden/parts.h"

/* The text of a longer part is cut. */
enum { LONGEST_PART = 80 };

typedef struct {
    const char *description;
    bool fired;
    bool won; /* A rule that has no settings wins as soon as it fires. */
} covered_rule;

typedef struct {
    const char *description;
    const char *file; /* With `offset`, this puts the parts in the order in which they are written. */
    uint32_t offset;
    bool has_fired_rule;
    bool decided;
} covered_part;

/* The state of recording one evaluation. */
typedef struct {
    sr_coverage *coverage;
    const sr_session *session;
    sr_evaluation *evaluation;
    sr_arena *scratch;
} recorder;

static const sr_rules_file *find_file(const sr_session *session, sr_span place) {
    const sr_rules_file *file = session->layers.files.items;
    while (file->source != place.source) {
        file++;
    }
    return file;
}

static bool counts(const recorder *state, sr_span place) {
    return state->coverage->includes_shipped || !find_file(state->session, place)->shipped;
}

/* Returns a text that identifies a place in every session. The file's name would not do, since one file may
   be reached by several paths, and different texts of -e have the same name. */
static const char *identify(const recorder *state, sr_span place) {
    const sr_rules_file *file = find_file(state->session, place);
    const char *identity = file->source->text;
    if (file->real_path) {
        identity = file->real_path;
    } else if (file->shipped) {
        identity = file->source->name;
    }
    return sr_text_format(state->scratch, "%u %u %s", place.offset, place.length, identity);
}

static bool has_settings(const recorder *state, const sr_rule *rule) {
    sr_effects effects = sr_effects_of_rule(state->scratch, state->session->program, rule);
    SR_EACH(effect, effects) {
        if (effect->kind == SR_EFFECT_SETTING) {
            return true;
        }
    }
    return false;
}

/* Returns whether a setting that the rule gives at the step is among the winners that it competes with. */
static bool wins_at_step(sr_runner *runner, const sr_rule *rule, const sr_step_state *step) {
    sr_runner_begin_step(runner, step);
    const sr_firing *firing = sr_runner_run(runner, rule);
    if (!firing) {
        return false;
    }
    SR_EACH(effect, firing->effects) {
        if (effect->kind != SR_EFFECT_SETTING) {
            continue;
        }
        sr_votes winners = step->chosen;
        if (rule->phase != SR_PHASE_CHOOSE || effect->setting->key->kind == SR_KEY_ADDITION) {
            winners = step->adapted;
        }
        if (sr_votes_satisfying(winners, effect->setting)) {
            return true;
        }
    }
    return false;
}

static bool wins(const recorder *state, sr_runner *runner, const sr_rule *rule) {
    SR_EACH(step, state->evaluation->steps) {
        if (step->is_instrumented && wins_at_step(runner, rule, step)) {
            return true;
        }
    }
    return false;
}

/* The rules for the languages of one statement have the same place, and count as one. */
static covered_rule *obtain_rule(const recorder *state, const sr_rule *rule) {
    sr_arena *arena = state->coverage->arena;
    covered_rule *covered =
        SR_MAP_OBTAIN(arena, &state->coverage->rules, identify(state, rule->span), covered_rule);
    if (!covered->description) {
        sr_rule as_written = *rule;
        as_written.id = rule->written_id;
        covered->description = sr_text_copy(arena, sr_rule_describe(state->scratch, &as_written));
    }
    return covered;
}

static void record_rules(const recorder *state) {
    const sr_program *program = state->session->program;
    sr_runner *runner = sr_runner_create(state->scratch, state->evaluation, SR_RUN_TO_EXPLAIN);
    for (size_t i = 0; i < program->rules.count; i++) {
        const sr_rule *rule = &program->rules.items[i];
        if (!counts(state, rule->span)) {
            continue;
        }
        covered_rule *covered = obtain_rule(state, rule);
        if (state->evaluation->fired_rules[i]) {
            covered->fired = true;
            covered->won = covered->won || !has_settings(state, rule) || wins(state, runner, rule);
        }
    }
    sr_runner_destroy(runner);
}

/* Returns the part as it is written, on one line, and its place. */
static const char *describe_part(sr_arena *arena, const sr_part *part) {
    sr_strings words = sr_text_split(arena, sr_span_text(arena, part->span), " \t\n");
    const char *text = sr_strings_join(arena, words, " ");
    if (strlen(text) > LONGEST_PART) {
        text = sr_text_format(arena, "%.*s...", LONGEST_PART, text);
    }
    if (part->list) {
        text = sr_text_format(arena, "%s of %s", text, part->list);
    }
    return sr_text_format(arena, "%s (%s)", text, sr_span_place(arena, part->place));
}

static covered_part *obtain_part(const recorder *state, const sr_part *part) {
    sr_arena *arena = state->coverage->arena;
    const char *key =
        sr_text_format(state->scratch, "%u %s", part->span.offset, identify(state, part->place));
    covered_part *covered = SR_MAP_OBTAIN(arena, &state->coverage->parts, key, covered_part);
    if (!covered->description) {
        covered->description = sr_text_copy(arena, describe_part(state->scratch, part));
        covered->file = sr_text_copy(arena, part->place.source->name);
        covered->offset = part->place.offset;
    }
    return covered;
}

static void record_parts(const recorder *state) {
    sr_part_probe *probe = sr_parts_open(state->scratch, state->evaluation);
    SR_EACH(part, probe->parts) {
        if (!counts(state, part->place)) {
            continue;
        }
        covered_part *covered = obtain_part(state, part);
        if (covered->decided) {
            continue;
        }
        sr_indexes rules = sr_parts_rules(probe, part);
        SR_EACH(index, rules) {
            /* Nobody is told that a shipped rule never fired, so that must not hide a user's entry. */
            bool is_unnamed = !counts(state, state->session->program->rules.items[*index].span);
            covered->has_fired_rule |= is_unnamed || state->evaluation->fired_rules[*index];
        }
        covered->decided = sr_parts_decides(probe, part, rules);
    }
    sr_parts_close(probe);
}

void sr_coverage_record(void *coverage, const sr_session *session, sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    recorder state = {
        .coverage = coverage, .session = session, .evaluation = evaluation, .scratch = &scratch};
    record_rules(&state);
    record_parts(&state);
    sr_arena_free(&scratch);
}

static int compare_parts(const void *left_item, const void *right_item) {
    const covered_part *left = left_item;
    const covered_part *right = right_item;
    int order = strcmp(left->file, right->file);
    if (order == 0) {
        order = (int)left->offset - (int)right->offset;
    }
    if (order == 0) {
        order = strcmp(left->description, right->description);
    }
    return order;
}

static void find_gaps_in_parts(const sr_coverage *coverage, sr_coverage_gaps *gaps) {
    SR_VECTOR(covered_part) undecided = {0};
    SR_EACH(entry, coverage->parts.entries) {
        const covered_part *covered = entry->value;
        if (covered->decided) {
            gaps->deciding_part_count++;
        } else if (covered->has_fired_rule) {
            SR_PUSH(coverage->arena, undecided, *covered);
        }
    }
    SR_SORT(undecided, compare_parts);
    SR_EACH(covered, undecided) {
        SR_PUSH(coverage->arena, gaps->never_decided, covered->description);
    }
}

sr_coverage_gaps sr_coverage_find_gaps(const sr_coverage *coverage) {
    sr_coverage_gaps gaps = {.rule_count = coverage->rules.entries.count,
                             .part_count = coverage->parts.entries.count};
    SR_EACH(entry, coverage->rules.entries) {
        const covered_rule *covered = entry->value;
        if (!covered->fired) {
            SR_PUSH(coverage->arena, gaps.never_fired, covered->description);
        } else if (!covered->won) {
            SR_PUSH(coverage->arena, gaps.never_won, covered->description);
        }
    }
    find_gaps_in_parts(coverage, &gaps);
    return gaps;
}
