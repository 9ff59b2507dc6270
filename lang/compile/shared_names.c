#include "lang/compile/shared_names.h"

#include "lang/support/path.h"

/* Only this many messages get a suggestion, since each suggestion looks at every name. */
enum { MAX_SUGGESTIONS = 50 };

/* The start of every name that the shipped rules define. */
#define SHIPPED_PREFIX "@std."

static bool defines_shared_name(const sr_statement *statement) {
    if (statement->kind == SR_STATEMENT_LIST) {
        return !statement->extends;
    }
    return statement->kind == SR_STATEMENT_LET && sr_text_starts(statement->name.text, "@");
}

/* `check` may be asked about a working copy of a file that is also installed. Then the copy's definitions
   replace those of the installed file. */
static bool is_working_copy(const sr_rules_file *later, const sr_rules_file *earlier) {
    return later->examined && !earlier->examined &&
           sr_text_equal(sr_path_name(later->source->name), sr_path_name(earlier->source->name));
}

static void report_duplicate(sr_compilation *compilation, const sr_statement *earlier,
                             const sr_statement *later) {
    const char *advice = "rename one";
    if (earlier->kind == SR_STATEMENT_LIST && later->kind == SR_STATEMENT_LIST) {
        advice = "write '+=' to add to it";
    }
    sr_fail_at(compilation->diagnostics, later->name.span, "'%s' is already defined at %s; %s",
               later->name.text, sr_span_place(compilation->arena, earlier->span), advice);
}

static void define(sr_compilation *compilation, const sr_unit *unit, const sr_statement *statement) {
    sr_lexeme name = statement->name;
    sr_definition *definition =
        SR_MAP_OBTAIN(compilation->arena, &compilation->definitions, name.text, sr_definition);
    if (definition->statement && !is_working_copy(unit->file, definition->unit->file)) {
        report_duplicate(compilation, definition->statement, statement);
        return;
    }
    if (sr_text_starts(name.text, SHIPPED_PREFIX) && !unit->file->shipped) {
        sr_fail_at(compilation->diagnostics, name.span,
                   "names that start with '" SHIPPED_PREFIX "' are reserved for shipped rules");
    }
    *definition = (sr_definition){statement, unit};
}

void sr_shared_names_define(sr_compilation *compilation) {
    SR_EACH(unit, compilation->units) {
        SR_EACH(statement, unit->tree->statements) {
            if (defines_shared_name(statement)) {
                define(compilation, unit, statement);
            }
        }
    }
}

const sr_statement *sr_shared_names_find(const sr_compilation *compilation, const char *name,
                                         sr_statement_kind kind) {
    const sr_definition *definition = sr_map_get(&compilation->definitions, name);
    if (!definition || definition->statement->kind != kind) {
        return NULL;
    }
    return definition->statement;
}

const char *sr_shared_names_nearest(const sr_compilation *compilation, const char *name,
                                    sr_statement_kind kind) {
    if (compilation->diagnostics->list.count >= MAX_SUGGESTIONS) {
        return NULL;
    }
    sr_arena scratch = {0};
    sr_strings names = {0};
    SR_EACH(entry, compilation->definitions.entries) {
        const sr_definition *definition = entry->value;
        if (definition->statement->kind == kind) {
            SR_PUSH(&scratch, names, entry->key);
        }
    }
    const char *nearest = sr_suggest_nearest(name, names);
    sr_arena_free(&scratch);
    return nearest;
}

static const char *kind_name(sr_statement_kind kind) {
    if (kind == SR_STATEMENT_LIST) {
        return "list";
    }
    return "condition";
}

void sr_shared_names_report(const sr_compilation *compilation, sr_lexeme name, sr_statement_kind wanted) {
    const sr_definition *other = sr_map_get(&compilation->definitions, name.text);
    if (other) {
        sr_fail_at(compilation->diagnostics, name.span, "'%s' is the %s at %s, and a %s is needed here",
                   name.text, kind_name(other->statement->kind),
                   sr_span_place(compilation->arena, other->statement->span), kind_name(wanted));
        return;
    }
    const char *hint = "";
    const char *nearest = sr_shared_names_nearest(compilation, name.text, wanted);
    if (nearest) {
        hint = sr_text_format(compilation->arena, "; did you mean '%s'?", nearest);
    }
    sr_fail_at(compilation->diagnostics, name.span, "no rules file defines the %s '%s'%s", kind_name(wanted),
               name.text, hint);
}
