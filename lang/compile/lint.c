/* Warnings about rules that compile, but cannot be what their author meant. */
#include <string.h>

#include "lang/compile/compiler.h"

/* An argument is compared with this many earlier ones of each other value, so that the time stays linear. */
enum { MOST_RIVALS = 16 };

typedef struct {
    sr_claim claim;
    const sr_output *output;
    sr_setting argument;
} offer;

typedef SR_VECTOR(offer) offers;

typedef struct {
    const sr_compilation *compilation;
    sr_arena *arena;
    sr_map contests; /* For each rank and option, a map from each value to its first offers. */
} linter;

/* A bare name is probably a text if it does not look like a CMake variable. */
static void check_quotes(void *context, const sr_condition *test) {
    const sr_compilation *compilation = ((linter *)context)->compilation;
    const sr_operand *operand = sr_check_unquoted(test);
    const char *name = operand ? sr_operand_name(operand) : "";
    bool like_variable = strchr(name, '_') && strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (strlen(name) > 1 && !like_variable && !sr_strings_find(compilation->program.known_variables, name)) {
        sr_report_at(compilation->diagnostics, SR_WARNING, operand->span,
                     "a bare name is a CMake variable; write \"%s\" for the text, or ${%s} for the variable",
                     name, name);
    }
}

static bool always_meet(const offer *left, const offer *right) {
    return !sr_satisfy(left->claim, &right->claim) || !sr_satisfy(right->claim, &left->claim);
}

static bool report_rival(linter *state, const offer *entrant, const offers *rivals) {
    SR_EACH(rival, *rivals) {
        if (!sr_setting_agrees(&rival->argument, &entrant->argument) && always_meet(rival, entrant)) {
            sr_report_at(state->compilation->diagnostics, SR_WARNING, entrant->output->span,
                         "'%s' always conflicts with '%s' at %s; make one of them 'weak' or 'force', or "
                         "narrow a condition",
                         entrant->argument.text, rival->argument.text,
                         sr_span_place(state->arena, rival->output->span));
            return true;
        }
    }
    return false;
}

static void check_offer(linter *state, const sr_rule_source *rule, offer entrant) {
    const char *contest = sr_text_format(state->arena, "%u %d %d %s", entrant.claim.unit->file->layer,
                                         rule->phase, entrant.output->strength, entrant.argument.key->name);
    sr_map *values = SR_MAP_OBTAIN(state->arena, &state->contests, contest, sr_map);
    bool reported = false;
    for (size_t i = 0; i < values->entries.count && i < MOST_RIVALS && !reported; i++) {
        reported = report_rival(state, &entrant, values->entries.items[i].value);
    }
    offers *alike = SR_MAP_OBTAIN(state->arena, values, entrant.argument.text, offers);
    if (alike->count < MOST_RIVALS) {
        SR_PUSH(state->arena, *alike, entrant);
    }
}

static void check_rule(linter *state, const sr_unit *unit, const sr_rule_source *rule) {
    sr_claim claim = {unit, rule->statement->condition};
    if (!sr_satisfy(claim, NULL)) {
        sr_report_at(state->compilation->diagnostics, SR_WARNING, claim.condition->span,
                     "this condition is never true, so the rule can never fire");
        return;
    }
    SR_EACH(output, rule->statement->outputs) {
        sr_setting argument = output->option ? sr_check_argument(state->compilation, output->option,
                                                                 output->kind == SR_OUTPUT_DROP)
                                             : (sr_setting){0};
        if (argument.key && (argument.form != SR_FORM_VALUE || argument.value)) {
            check_offer(state, rule, (offer){claim, output, argument});
        }
    }
}

static void check_unit(linter *state, const sr_unit *unit) {
    SR_EACH(entry, unit->bindings.entries) {
        const sr_binding *binding = entry->value;
        if (!binding->used) {
            sr_report_at(state->compilation->diagnostics, SR_WARNING, binding->statement->name.span,
                         "'%s' is never used; a 'let' name belongs to its own file", entry->key);
        }
    }
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, check_quotes, state);
    }
    SR_EACH(rule, unit->rules) {
        check_rule(state, unit, rule);
    }
}

void sr_lint_logic(const sr_compilation *compilation) {
    sr_arena scratch = {0};
    linter state = {.compilation = compilation, .arena = &scratch};
    SR_EACH(unit, compilation->units) {
        if (unit->file->examined) {
            check_unit(&state, unit);
        }
    }
    sr_arena_free(&scratch);
}
