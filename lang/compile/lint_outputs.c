/* The checks of outputs that do less, or more, than they seem to. */
#include <ctype.h>
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/lets.h"
#include "lang/compile/linter.h"
#include "lang/compile/satisfy.h"
#include "lang/compile/shared_names.h"

/* A search of a condition for a test that holds of only some of a target's steps. */
typedef struct {
    sr_linter *linter;
    const sr_unit *unit;
    const char *found; /* The first name of a value that tells a target's steps apart, or NULL. */
} step_test_search;

static void note_step_names(step_test_search *search, const sr_operand *operand) {
    if (!operand) {
        return;
    }
    SR_EACH(piece, operand->pieces) {
        const char *name = piece->word.text;
        if (piece->is_name && !search->found &&
            (strcmp(name, "lang") == 0 || strcmp(name, "step") == 0 || strcmp(name, "source.path") == 0)) {
            search->found = name;
        }
    }
}

/* It looks into each `let` only once, however often that is used. */
static void note_step_tests(step_test_search *search, const sr_condition *condition) {
    SR_EACH(child, condition->children) {
        note_step_tests(search, *child);
    }
    const sr_binding *binding = sr_lets_find(search->unit, condition);
    if (!binding) {
        note_step_names(search, condition->left);
        note_step_names(search, condition->right);
        return;
    }
    sr_linter *linter = search->linter;
    const char *key = sr_lint_key(linter->arena, binding->statement);
    step_test_search *inner = SR_MAP_OBTAIN(linter->arena, &linter->step_tests, key, step_test_search);
    if (!inner->linter) {
        *inner = (step_test_search){.linter = linter, .unit = binding->unit};
        note_step_tests(inner, binding->statement->condition);
    }
    if (!search->found) {
        search->found = inner->found;
    }
}

static void check_skip(sr_linter *linter, const sr_output *output) {
    step_test_search search = {.linter = linter, .unit = linter->unit};
    note_step_tests(&search, linter->statement->condition);
    if (search.found) {
        sr_warn(linter->diagnostics, SR_WARN_SKIP_WHOLE_TARGET, output->span,
                "'skip' leaves out the whole target, whichever of its steps has that '%s'; write 'skip "
                "source' for the sources of that step alone",
                search.found);
    }
}

/* A condition that is never true at all has a warning of its own. */
static void check_skip_source(sr_linter *linter, const sr_output *output) {
    sr_scoped_condition when = {linter->unit, linter->statement->condition};
    if (!sr_satisfy_at_compile(when) && sr_satisfy(when, NULL)) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, output->span,
                "this rule fires only at a link, which has no source; write 'skip' for the whole target");
    }
}

static void check_drop(sr_linter *linter, const sr_option_use *use) {
    if (use->value) {
        const char *written = sr_span_text(linter->arena, use->span);
        sr_warn(linter->diagnostics, SR_WARN_VALUE_AFTER_DROP, use->span,
                "'drop' removes %s whatever its value; write 'drop %s', or for that value alone 'adapt arg "
                "%s => drop %s'",
                use->name, use->name, written, use->name);
    }
}

/* Warns of a relative path in a file. On the command line, the current folder is what its author means. */
static void check_path(sr_linter *linter, const sr_option_use *use) {
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&linter->compilation->program, use->name, &form);
    if (!option->value_is_path || !linter->unit->file->real_path ||
        sr_text_equal(sr_operand_literal(use->value), option->key.off_value)) {
        return;
    }
    const sr_piece *first = &use->value->pieces.items[0];
    bool is_relative = *first->word.text != '/';
    if (first->is_name) {
        is_relative = sr_text_starts(first->word.text, "target.");
    }
    if (is_relative) {
        const char *path =
            sr_text_replace(linter->arena, sr_span_text(linter->arena, use->value->span), "\"", "");
        sr_warn(linter->diagnostics, SR_WARN_RELATIVE_PATH, use->value->span,
                "a relative path starts wherever scorep-rules is run; for one that starts beside this file, "
                "write \"${" SR_NAME_RULES_DIR "}/%s\"",
                path);
    }
}

static bool check_expansions(sr_linter *linter, const sr_operand *operand) {
    SR_EACH(piece, operand->pieces) {
        if (!piece->is_name && sr_lint_expansion(linter, piece->word.text, operand->span)) {
            return true;
        }
    }
    return false;
}

/* Warns of the name of a list as the value of an option, where it is plain text. */
static bool check_list_as_value(sr_linter *linter, const sr_operand *value) {
    const char *text = sr_operand_literal(value);
    return text && sr_shared_names_find(linter->compilation, text, SR_STATEMENT_LIST) &&
           sr_warn(
               linter->diagnostics, SR_WARN_NOT_EXPANDED, value->span,
               "only a condition reads a list, and here '%s' is plain text; write an output for each entry",
               text);
}

/* Checks the word that `flag` adds. After another flag it may be that one's value, and then any text. */
static void check_flag(sr_linter *linter, const sr_output *output, const sr_output *previous) {
    const char *flag = sr_operand_literal(output->text);
    if (check_list_as_value(linter, output->text) || check_expansions(linter, output->text) || !flag ||
        (previous && previous->kind == SR_OUTPUT_FLAG && *flag != '-')) {
        return;
    }
    /* A space after "=" is part of a value, as in "-DNAME=a b", and so is one in a path. */
    size_t name_length = strcspn(flag, " =/");
    if (strstr(flag, " -") || strstr(flag, ";-") || flag[name_length] == ' ') {
        sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, output->text->span,
                "'flag' adds this as one word; write 'flag \"%s\"'",
                sr_strings_join(linter->arena, sr_text_split(linter->arena, flag, " ;"), "\", flag \""));
    } else if (sr_lint_is_option(linter, flag)) {
        sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, output->span,
                "'flag' hands this to the compiler; for Score-P's own option, write just %s", flag);
    } else if (isalpha((unsigned char)*flag) && !strpbrk(flag, "./")) {
        sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, output->text->span,
                "a compiler takes this for a file; did you mean \"%s\"?",
                sr_lint_dashed(linter->arena, flag));
    }
}

/* A message may well show a shell's $NAME, so only a built-in value after "$" or in braces is a slip. */
static void check_message(sr_linter *linter, const sr_operand *message) {
    const char *written = sr_span_text(linter->arena, message->span);
    for (const char *at = strpbrk(written, "${"); at; at = strpbrk(at + 1, "${")) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz.");
        if (length > 0 && at[length] == '.') {
            length--;
        }
        const char *name = sr_text_slice(linter->arena, at + 1, length);
        /* The message starts with its quote, so there is a character before this one. */
        if (at[-1] != '$' && at[-1] != '\\' && sr_builtin_find(name) != SR_BUILTIN_COUNT) {
            sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, message->span,
                    "'%s' is not replaced by its value here; write ${%s}", name, name);
            return;
        }
    }
}

void sr_lint_outputs(sr_linter *linter) {
    const sr_output *previous = NULL;
    SR_EACH(output, linter->statement->outputs) {
        switch (output->kind) {
        case SR_OUTPUT_ARGUMENT:
        case SR_OUTPUT_ALSO:
            if (output->option->value && !check_list_as_value(linter, output->option->value) &&
                !check_expansions(linter, output->option->value)) {
                check_path(linter, output->option);
            }
            break;
        case SR_OUTPUT_DROP: check_drop(linter, output->option); break;
        case SR_OUTPUT_COMPONENT: sr_lint_required_component(linter, output, previous); break;
        case SR_OUTPUT_SKIP: check_skip(linter, output); break;
        case SR_OUTPUT_SKIP_SOURCE: check_skip_source(linter, output); break;
        case SR_OUTPUT_FLAG: check_flag(linter, output, previous); break;
        case SR_OUTPUT_SETENV: check_expansions(linter, output->text); break;
        case SR_OUTPUT_AVOID:
        case SR_OUTPUT_MESSAGE: check_message(linter, output->text); break;
        default: break;
        }
        previous = output;
    }
}
