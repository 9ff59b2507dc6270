/* A list may name other lists, so the lists form a graph. One walk checks that graph and cuts each edge that
   closes a circle or nests too deeply. After that, each use of a list is written out by a walk of its own,
   which enters each list only once. So after

       list @a = x
       list @b = @a, @a
       list @c = @b, @b

   a use of @c stands for one x, and not for four. */
#include "lang/compile/lists.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/shared_names.h"
#include "lang/domain/warning.h"

/* All uses of named lists together may come to this much. */
enum { MAX_ENTRIES = 250000, MAX_BYTES = SR_MAX_RULES_BYTES };

typedef enum { UNCHECKED, IN_PROGRESS, CHECKED } check_progress;

/* One entry of a list. */
typedef struct {
    sr_operand *operand;
    bool names_list;
    struct named_list *inner; /* The list that it names. It is NULL if an error was reported for that. */
} list_item;

/* A list with the entries of its definition, followed by those of each "+=". */
typedef struct named_list {
    SR_VECTOR(list_item) items;
    check_progress progress;
    uint32_t depth;  /* The length of the longest chain of lists that starts with this one. */
    size_t last_use; /* The number of the last use that has entered it. */
} named_list;

typedef struct {
    sr_compilation *compilation;
    sr_arena *arena;
    sr_map lists;          /* It maps each name to its named_list. */
    size_t use;            /* The number of the use that is being written out. The first is 1. */
    size_t entries, bytes; /* What the uses so far have come to. */
} list_writer;

/* Returns the list of that name. If there is none, reports that and returns NULL. */
static named_list *require_list(list_writer *state, sr_lexeme name) {
    if (!sr_shared_names_find(state->compilation, name.text, SR_STATEMENT_LIST)) {
        sr_shared_names_report(state->compilation, name, SR_STATEMENT_LIST);
        return NULL;
    }
    return SR_MAP_OBTAIN(state->arena, &state->lists, name.text, named_list);
}

/* An entry may be used from any file, but `rules.dir` in it means the folder of its own. */
static void fill_in_folder(sr_operand *entry, const sr_rules_file *file) {
    SR_EACH(piece, entry->pieces) {
        if (piece->is_name && file->directory && strcmp(piece->word.text, SR_NAME_RULES_DIR) == 0) {
            *piece = (sr_piece){.is_name = false, .word = {file->directory, entry->span}};
        }
    }
}

/* Adds the entries of a `list` statement to its list. */
static void add_entries(list_writer *state, const sr_unit *unit, const sr_statement *statement) {
    named_list *list = require_list(state, statement->name);
    if (!list) {
        return;
    }
    SR_EACH(entry, statement->patterns) {
        list_item item = {.operand = *entry};
        const char *inner_name = sr_operand_shared_name(*entry);
        if (inner_name) {
            item.names_list = true;
            item.inner = require_list(state, (sr_lexeme){inner_name, (*entry)->span});
        }
        (*entry)->list = statement->name.text;
        fill_in_folder(*entry, unit->file);
        SR_PUSH(state->arena, list->items, item);
    }
}

static void collect_lists(list_writer *state) {
    SR_EACH(entry, state->compilation->definitions.entries) {
        const sr_definition *definition = entry->value;
        if (definition->statement->kind == SR_STATEMENT_LIST) {
            add_entries(state, definition->unit, definition->statement);
        }
    }
    SR_EACH(unit, state->compilation->units) {
        SR_EACH(statement, unit->tree->statements) {
            if (statement->kind == SR_STATEMENT_LIST && statement->extends) {
                add_entries(state, unit, statement);
            }
        }
    }
}

/* Reports and cuts the entries under a list that close a circle or nest too deeply. `walk_depth` counts the
   lists in progress, this one included. */
static void check_nesting(list_writer *state, named_list *list, uint32_t walk_depth) {
    sr_diagnostics *diagnostics = state->compilation->diagnostics;
    list->progress = IN_PROGRESS;
    list->depth = 1;
    SR_EACH(item, list->items) {
        named_list *inner = item->inner;
        if (!inner) {
            continue;
        }
        if (inner->progress == UNCHECKED && walk_depth < SR_MAX_NESTING) {
            check_nesting(state, inner, walk_depth + 1);
        }
        if (inner->progress == IN_PROGRESS) {
            sr_fail_at(diagnostics, item->operand->span, "'%s' holds itself, through this entry of '%s'",
                       sr_operand_shared_name(item->operand), item->operand->list);
            item->inner = NULL;
        } else if (inner->progress == UNCHECKED || inner->depth == SR_MAX_NESTING) {
            sr_fail_at(diagnostics, item->operand->span, "lists nest deeper than the limit of %d",
                       SR_MAX_NESTING);
            item->inner = NULL;
        } else if (inner->depth >= list->depth) {
            list->depth = inner->depth + 1;
        }
    }
    list->progress = CHECKED;
}

static bool is_beyond_limits(const list_writer *state) {
    return state->entries > MAX_ENTRIES || state->bytes > MAX_BYTES;
}

/* Appends the entries of a list and of the lists under it, unless the current use has them already. */
static void append_list(list_writer *state, named_list *list, sr_operands *written_out) {
    if (!list || list->last_use == state->use) {
        return;
    }
    list->last_use = state->use;
    SR_EACH(item, list->items) {
        state->entries++;
        state->bytes += item->operand->span.length;
        if (is_beyond_limits(state)) {
            return;
        }
        if (item->names_list) {
            append_list(state, item->inner, written_out);
        } else {
            SR_PUSH(state->arena, *written_out, item->operand);
        }
    }
}

/* Decides about a word that starts with "@" where a pattern may stand. Stored rules may mean it as a pattern,
   as in `flag @extra` or `flag @args.rsp`. So one that no file defines stays a pattern, unless it has a dot
   and is near the name of a list. It draws a warning if only one of these two is true. */
static bool stays_pattern(list_writer *state, sr_lexeme word) {
    sr_compilation *compilation = state->compilation;
    if (sr_map_find(&compilation->definitions, word.text)) {
        return false;
    }
    if (strpbrk(word.text, "*?[/")) {
        return true;
    }
    bool has_dot = strchr(word.text, '.') != NULL;
    const char *nearest = sr_shared_names_nearest(compilation, word.text, SR_STATEMENT_LIST);
    if (has_dot && nearest) {
        return false;
    }
    if (nearest) {
        sr_warn(compilation->diagnostics, SR_WARN_UNKNOWN_LIST, word.span,
                "'%s' is read as a pattern; did you mean the list '%s'? If not, quote it", word.text,
                nearest);
    } else if (has_dot) {
        sr_warn(compilation->diagnostics, SR_WARN_UNKNOWN_LIST, word.span,
                "no rules file defines the list '%s', so it is read as a pattern; if it is one, quote it",
                word.text);
    }
    return true;
}

/* Returns the operands with each name of a list replaced by the list's entries. */
static sr_operands write_out(list_writer *state, sr_operands operands) {
    sr_operands written_out = {0};
    state->use++;
    SR_EACH(operand, operands) {
        sr_lexeme name = {sr_operand_shared_name(*operand), (*operand)->span};
        if (!name.text || ((*operand)->kind == SR_OPERAND_TEXT && stays_pattern(state, name))) {
            SR_PUSH(state->arena, written_out, *operand);
            continue;
        }
        bool was_within_limits = !is_beyond_limits(state);
        append_list(state, require_list(state, name), &written_out);
        if (was_within_limits && is_beyond_limits(state)) {
            sr_fail_at(state->compilation->diagnostics, name.span,
                       "written out wherever they are used, the lists pass the limit of %d entries or %d MiB",
                       MAX_ENTRIES, MAX_BYTES >> 20);
        }
    }
    return written_out;
}

/* Turns `A like (B, C)` into `A like B or A like C`. */
static void rewrite_comparison(list_writer *state, sr_condition *test) {
    sr_operands entries = write_out(state, test->patterns);
    sr_condition chain = {.kind = SR_CONDITION_OR, .span = test->span};
    SR_EACH(entry, entries) {
        sr_condition *comparison = SR_NEW(state->arena, sr_condition);
        *comparison = (sr_condition){.kind = SR_CONDITION_COMPARE,
                                     .span = test->span,
                                     .left = test->left,
                                     .comparison = test->comparison,
                                     .right = *entry,
                                     .entry_number = (uint32_t)chain.children.count + 1};
        SR_PUSH(state->arena, chain.children, comparison);
    }
    /* Only an error leaves no entry. The rules will then not run, so any condition will do. */
    if (entries.count == 0) {
        chain.kind = SR_CONDITION_ALWAYS;
    }
    *test = chain;
}

static void rewrite_condition(list_writer *state, sr_condition *condition) {
    SR_EACH(child, condition->children) {
        rewrite_condition(state, *child);
    }
    if (condition->kind == SR_CONDITION_COMPARE_ANY) {
        rewrite_comparison(state, condition);
    } else {
        condition->patterns = write_out(state, condition->patterns);
        condition->via = write_out(state, condition->via);
    }
}

void sr_lists_write_out(sr_compilation *compilation) {
    list_writer state = {.compilation = compilation, .arena = compilation->arena};
    collect_lists(&state);
    SR_EACH(entry, state.lists.entries) {
        named_list *list = entry->value;
        if (list->progress == UNCHECKED) {
            check_nesting(&state, list, 1);
        }
    }
    SR_EACH(unit, compilation->units) {
        SR_EACH(statement, unit->tree->statements) {
            if (statement->condition) {
                rewrite_condition(&state, statement->condition);
            }
            SR_EACH(attribute, statement->attributes) {
                attribute->arguments = write_out(&state, attribute->arguments);
            }
        }
    }
}
