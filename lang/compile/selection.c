/* The layers are taken from the lowest up, with a map of the ids so far. In each layer, first all `disable`
   statements are carried out, and only then are the layer's own ids entered. So `disable` reaches only lower
   layers, and the id of a rule that it has removed is free again. Given

       in the site's layer:   site.io: always => --io=posix
       in the user's layer:   disable site.*
                              site.io: always => --io=none

   the user's rule replaces the site's, whichever of the user's two lines comes first. */
#include "lang/compile/selection.h"

#include <string.h>

#include "lang/domain/warning.h"

/* Only this many messages get a suggestion, since each suggestion looks at every id. */
enum { MAX_SUGGESTIONS = 50 };

/* The start of every id in the shipped rules. */
#define SHIPPED_PREFIX "std."

/* The rule that has an id, and its file. These are the values of the map of ids. */
typedef struct {
    sr_rule_instance *rule;
    const sr_statement *statement;
    const sr_rules_file *file;
} id_owner;

/* Removes a rule, and records the place of the first `disable` that does so for `explain`. */
static void remove_rule(sr_compilation *compilation, sr_rule_instance *rule, sr_span by) {
    if (rule->removed) {
        return;
    }
    rule->removed = true;
    SR_PUSH(compilation->arena, compilation->program.disabled, (sr_disabled_rule){rule->id, by});
}

/* Removes the rule whose id is `glob`, or else all whose ids match it. Returns whether there was any. */
static bool remove_matching(sr_compilation *compilation, const sr_map *ids, const char *glob, sr_span by) {
    const id_owner *exact = sr_map_get(ids, glob);
    if (exact) {
        remove_rule(compilation, exact->rule, by);
        return true;
    }
    bool has_wildcards = strpbrk(glob, "*?[\\") != NULL;
    if (!has_wildcards) {
        return false;
    }
    bool matched = false;
    SR_EACH(entry, ids->entries) {
        if (sr_text_like(entry->key, glob)) {
            const id_owner *owner = entry->value;
            remove_rule(compilation, owner->rule, by);
            matched = true;
        }
    }
    return matched;
}

/* Reports a `disable` that matches nothing. That is an error for a shipped id, since the shipped rules are
   always there. For another id it is a warning, since the file may also be used where that lower layer
   exists. */
static void report_no_match(sr_compilation *compilation, const sr_map *ids, const char *glob, sr_span span) {
    const char *hint = "";
    if (compilation->diagnostics->list.count < MAX_SUGGESTIONS) {
        hint = sr_suggest_hint(compilation->arena, glob, sr_map_keys(compilation->arena, ids));
    }
    if (sr_text_starts(glob, SHIPPED_PREFIX)) {
        sr_fail_at(compilation->diagnostics, span, "no shipped rule is called '%s'%s", glob, hint);
    } else {
        sr_warn(compilation->diagnostics, SR_WARN_UNKNOWN_RULE, span,
                "no rule of a lower layer is called '%s'%s", glob, hint);
    }
}

/* Returns the rules that an id stands for. It may be NULL. */
static sr_rule_instances list_instances(sr_arena *arena, const char *id, bool removed) {
    sr_rule_instances instances = {0};
    if (!id || !strstr(id, "<lang>")) {
        SR_PUSH(arena, instances, (sr_rule_instance){.id = id, .removed = removed});
        return instances;
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        sr_rule_instance instance = {
            .id = sr_text_replace(arena, id, "<lang>", sr_language_lower_name(language)),
            .is_for_one_language = true,
            .language = language,
            .removed = removed};
        SR_PUSH(arena, instances, instance);
    }
    return instances;
}

/* Carries out one pattern of a `disable` statement. "<lang>" in it means what it does in an id. */
static void disable(sr_compilation *compilation, const sr_map *lower_ids, const sr_operand *pattern) {
    const char *glob = sr_operand_literal(pattern);
    if (!glob) {
        sr_fail_at(compilation->diagnostics, pattern->span, "'disable' cannot take '${...}'");
        return;
    }
    bool matched = false;
    sr_rule_instances meant = list_instances(compilation->arena, glob, false);
    SR_EACH(instance, meant) {
        matched |= remove_matching(compilation, lower_ids, instance->id, pattern->span);
    }
    if (!matched) {
        report_no_match(compilation, lower_ids, glob, pattern->span);
    }
}

/* Lists a file's rules, and carries out its `disable` statements. */
static void read_statements(sr_compilation *compilation, const sr_map *lower_ids, sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind == SR_STATEMENT_RULE) {
            sr_unit_rule rule = {.statement = statement,
                                 .instances = list_instances(compilation->arena, statement->name.text,
                                                             unit->file->rules_left_out)};
            SR_PUSH(compilation->arena, unit->rules, rule);
        } else if (statement->kind == SR_STATEMENT_DISABLE) {
            SR_EACH(pattern, statement->patterns) {
                disable(compilation, lower_ids, *pattern);
            }
        }
    }
}

static void report_duplicate(sr_compilation *compilation, const id_owner *earlier, id_owner later) {
    sr_lexeme id = {later.rule->id, later.statement->name.span};
    const char *alternative = "";
    if (earlier->file->layer < later.file->layer) {
        alternative = ", or disable the lower one";
    }
    sr_fail_at(compilation->diagnostics, id.span, "the id '%s' is already used at %s; rename one%s", id.text,
               sr_span_place(compilation->arena, earlier->statement->span), alternative);
}

/* Enters a rule under its id, or reports why it cannot have that id and returns false. */
static bool enter_id(sr_compilation *compilation, sr_map *ids, id_owner owner) {
    sr_lexeme id = {owner.rule->id, owner.statement->name.span};
    if (sr_text_starts(id.text, SHIPPED_PREFIX) && !owner.file->shipped) {
        return sr_fail_at(compilation->diagnostics, id.span,
                          "ids that start with 'std.' are reserved for shipped rules");
    }
    id_owner *entry = SR_MAP_OBTAIN(compilation->arena, ids, id.text, id_owner);
    /* `check` may be asked about a working copy of rules that are also installed. Then the copy replaces
       them. */
    if (entry->rule && owner.file->examined && !entry->file->examined) {
        entry->rule->removed = true;
    }
    if (entry->rule && !entry->rule->removed) {
        report_duplicate(compilation, entry, owner);
        return false;
    }
    *entry = owner;
    return true;
}

/* Enters the ids of a statement's rules. It stops at the first error, which the others would only repeat. */
static void enter_ids(sr_compilation *compilation, sr_map *ids, const sr_unit_rule *rule,
                      const sr_rules_file *file) {
    SR_EACH(instance, rule->instances) {
        if (!instance->id || !enter_id(compilation, ids, (id_owner){instance, rule->statement, file})) {
            return;
        }
    }
}

/* Selects the rules of one layer, whose files are the `count` units from `units` on. */
static void select_layer(sr_compilation *compilation, sr_map *ids, sr_unit *units, size_t count) {
    for (size_t i = 0; i < count; i++) {
        read_statements(compilation, ids, &units[i]);
    }
    for (size_t i = 0; i < count; i++) {
        SR_EACH(rule, units[i].rules) {
            enter_ids(compilation, ids, rule, units[i].file);
        }
    }
}

void sr_selection_make(sr_compilation *compilation) {
    sr_map ids = {0};
    sr_unit *units = compilation->units.items;
    size_t first = 0;
    while (first < compilation->units.count) {
        size_t end = first + 1;
        while (end < compilation->units.count && units[end].file->layer == units[first].file->layer) {
            end++;
        }
        select_layer(compilation, &ids, units + first, end - first);
        first = end;
    }
}
