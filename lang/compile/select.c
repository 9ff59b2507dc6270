/* Which rules take part: unique ids, `disable`, and --no-std. */
#include <string.h>

#include "lang/base/suggest.h"
#include "lang/compile/compiler.h"

/* Each costs a pass over all ids. */
enum { MOST_SUGGESTIONS = 50 };

typedef struct {
    sr_rule_source *rule;
    const sr_rules_file *file;
} named_rule;

static void remove_rule(sr_compilation *compilation, sr_rule_source *rule, sr_span by) {
    if (!rule->removed) {
        SR_PUSH(compilation->arena, compilation->program.disabled,
                (sr_disabled_rule){rule->statement->name.text, by});
    }
    rule->removed = true;
}

static void report_no_match(sr_compilation *compilation, const sr_map *ids, const char *glob, sr_span span) {
    const char *hint = compilation->diagnostics->list.count < MOST_SUGGESTIONS
                           ? sr_suggest_hint(compilation->arena, glob, sr_map_keys(compilation->arena, ids))
                           : "";
    if (sr_text_starts(glob, "std.")) {
        sr_fail_at(compilation->diagnostics, span, "no shipped rule is called '%s'%s", glob, hint);
    } else {
        sr_report_at(compilation->diagnostics, SR_WARNING, span, "no rule of a lower layer is called '%s'%s",
                     glob, hint);
    }
}

/* `ids` holds only lower layers. */
static void disable(sr_compilation *compilation, const sr_map *ids, const sr_operand *pattern) {
    const char *glob = sr_operand_literal(pattern);
    if (!glob) {
        sr_fail_at(compilation->diagnostics, pattern->span, "'disable' cannot take '${...}'");
        return;
    }
    const named_rule *exact = sr_map_get(ids, glob);
    bool matched = exact != NULL;
    if (exact) {
        remove_rule(compilation, exact->rule, pattern->span);
    }
    for (size_t i = 0; !exact && strpbrk(glob, "*?[\\") && i < ids->entries.count; i++) {
        if (sr_text_like(ids->entries.items[i].key, glob)) {
            remove_rule(compilation, ((named_rule *)ids->entries.items[i].value)->rule, pattern->span);
            matched = true;
        }
    }
    if (!matched) {
        report_no_match(compilation, ids, glob, pattern->span);
    }
}

static void claim_id(sr_compilation *compilation, sr_map *ids, named_rule claim) {
    sr_word id = claim.rule->statement->name;
    if (sr_text_starts(id.text, "std.") && !claim.file->shipped) {
        sr_fail_at(compilation->diagnostics, id.span,
                   "ids that start with 'std.' are reserved for shipped rules");
        return;
    }
    sr_map_entry *entry = sr_map_enter(compilation->arena, ids, id.text);
    const named_rule *old = entry->value;
    /* Checking a working copy of rules that are also installed is no clash. */
    if (old && claim.file->examined && !old->file->examined) {
        old->rule->removed = true;
    }
    if (old && !old->rule->removed) {
        sr_fail_at(compilation->diagnostics, id.span, "the id '%s' is already used at %s; rename one%s",
                   id.text, sr_span_place(compilation->arena, old->rule->statement->span),
                   old->file->layer < claim.file->layer ? ", or disable the lower one" : "");
        return;
    }
    entry->value = memcpy(SR_NEW(compilation->arena, named_rule), &claim, sizeof claim);
}

static void read_statements(sr_compilation *compilation, const sr_map *ids, sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind == SR_STATEMENT_RULE) {
            SR_PUSH(compilation->arena, unit->rules,
                    (sr_rule_source){.statement = statement, .removed = unit->file->rules_left_out});
        }
        SR_EACH(pattern, statement->patterns) {
            disable(compilation, ids, *pattern);
        }
    }
}

void sr_select_rules(sr_compilation *compilation) {
    sr_map ids = {0};
    sr_unit *units = compilation->units.items;
    for (size_t first = 0, end = 0; first < compilation->units.count;) {
        while (end < compilation->units.count && units[end].file->layer == units[first].file->layer) {
            read_statements(compilation, &ids, &units[end++]);
        }
        for (; first < end; first++) {
            SR_EACH(rule, units[first].rules) {
                if (rule->statement->name.text) {
                    claim_id(compilation, &ids, (named_rule){rule, units[first].file});
                }
            }
        }
    }
}
