#include "runtime/golden/coverage.h"

typedef struct {
    const char *description;
    bool fired;
} covered_rule;

/* Returns a text that identifies the rule's file in every session. Its name would not do, since one file may
   be reached by several paths, and different texts of -e have the same name. */
static const char *identify_file(const sr_session *session, const sr_rule *rule) {
    const sr_rules_file *file = session->layers.files.items;
    while (file->source != rule->span.source) {
        file++;
    }
    if (file->real_path) {
        return file->real_path;
    }
    if (file->shipped) {
        return file->source->name;
    }
    return file->source->text;
}

void sr_coverage_record(sr_arena *arena, sr_coverage *coverage, const sr_session *session) {
    for (size_t i = 0; i < session->program->rules.count; i++) {
        const sr_rule *rule = &session->program->rules.items[i];
        if (rule->shipped && !coverage->includes_shipped) {
            continue;
        }
        const char *key =
            sr_text_format(session->arena, "%u %s", rule->span.offset, identify_file(session, rule));
        covered_rule *covered = SR_MAP_OBTAIN(arena, &coverage->rules, key, covered_rule);
        if (!covered->description) {
            /* The rules for the languages of one statement have the same key, and count as one. */
            sr_rule as_written = *rule;
            as_written.id = rule->written_id;
            covered->description = sr_text_copy(arena, sr_rule_describe(session->arena, &as_written));
        }
        if (session->fired_rules[i]) {
            covered->fired = true;
        }
    }
}

sr_strings sr_coverage_unfired(sr_arena *arena, const sr_coverage *coverage) {
    sr_strings unfired = {0};
    SR_EACH(entry, coverage->rules.entries) {
        const covered_rule *covered = entry->value;
        if (!covered->fired) {
            SR_PUSH(arena, unfired, covered->description);
        }
    }
    return unfired;
}
