#include "runtime/measure/environment.h"

#include <stdlib.h>
#include <string.h>

/* It brings Score-P into a host that was not linked with it. */
static const char preload_name[] = "LD_PRELOAD";

/* A variable's value, and who has asked for it. */
typedef struct {
    const char *value;
    const char *target;
    bool is_disputed; /* A warning has said that another target wants another value. */
} wish;

typedef struct {
    sr_diagnostics *diagnostics;
    sr_map wishes; /* It maps each name to its wish. */
    bool has_instrumented_host;
} collector;

typedef enum { MAY_DISPUTE, YIELDS } standing;

static bool is_module(const sr_runnable *runnable) {
    return sr_text_equal(runnable->stored.type, "MODULE_LIBRARY");
}

static void add_wishes(collector *state, const sr_runnable *runnable, standing rank) {
    sr_arena *arena = state->diagnostics->arena;
    SR_EACH(variable, runnable->stored.environment) {
        const char *equals = strchr(*variable, '=');
        if (!equals) {
            continue;
        }
        const char *name = sr_text_slice(arena, *variable, (size_t)(equals - *variable));
        if (rank == YIELDS && state->has_instrumented_host && sr_text_equal(name, preload_name)) {
            continue;
        }
        wish *first = SR_MAP_OBTAIN(arena, &state->wishes, name, wish);
        if (!first->value) {
            *first = (wish){.value = equals + 1, .target = runnable->stored.target};
        } else if (rank == MAY_DISPUTE && !first->is_disputed && !sr_text_equal(first->value, equals + 1)) {
            first->is_disputed = true;
            sr_diagnose(state->diagnostics, SR_WARNING,
                        "'%s' wants %s=%s, and '%s' wants %s; the first is used, and --target chooses",
                        first->target, name, first->value, runnable->stored.target, *variable);
        }
    }
}

static bool is_list_of_libraries(const char *name) {
    return sr_text_equal(name, preload_name) || sr_text_equal(name, "LD_AUDIT");
}

/* Sites preload libraries of their own in every shell, and a module would not load without ours. */
static const char *join_libraries(sr_arena *arena, const char *planned, const char *own) {
    sr_strings libraries = sr_text_split(arena, planned, ": ");
    sr_strings own_libraries = sr_text_split(arena, own, ": ");
    SR_EACH(library, own_libraries) {
        if (!sr_strings_have(libraries, *library)) {
            SR_PUSH(arena, libraries, *library);
        }
    }
    return sr_strings_join(arena, libraries, ":");
}

static const char *value_in_force(const char *name, const char *planned, sr_diagnostics *diagnostics) {
    const char *own = getenv(name);
    if (!own || sr_text_equal(own, planned)) {
        return planned;
    }
    if (is_list_of_libraries(name)) {
        return join_libraries(diagnostics->arena, planned, own);
    }
    sr_diagnose(diagnostics, SR_NOTE, "%s is set already, so it keeps its value; unset it for the plan's",
                name);
    return own;
}

sr_strings sr_environment_for_run(const sr_run_plan *plan, sr_runnables chosen, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    collector state = {.diagnostics = diagnostics};
    SR_EACH(runnable, chosen) {
        state.has_instrumented_host |= runnable->instrumented && sr_runnable_is_program(runnable);
        add_wishes(&state, runnable, MAY_DISPUTE);
    }
    SR_EACH(runnable, plan->runnables) {
        if (chosen.count == 0 && sr_runnable_is_program(runnable)) {
            add_wishes(&state, runnable, MAY_DISPUTE);
        }
    }
    /* What a shared library wants has flowed up to the programs that link it. But a program from elsewhere
       may load it too. */
    SR_EACH(runnable, plan->runnables) {
        if (is_module(runnable) || (chosen.count == 0 && !sr_runnable_is_program(runnable))) {
            add_wishes(&state, runnable, YIELDS);
        }
    }
    sr_strings variables = {0};
    SR_EACH(entry, state.wishes.entries) {
        const char *value = value_in_force(entry->key, ((const wish *)entry->value)->value, diagnostics);
        SR_PUSH(arena, variables, sr_text_format(arena, "%s=%s", entry->key, value));
    }
    sr_strings_sort_unique(&variables);
    return variables;
}

void sr_environment_warn_of_replaced(const sr_run_plan *before, const sr_run_plan *after, const char *value,
                                     sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_map warned = {0};
    /* New rules change no targets, so the two plans list the same ones. */
    for (size_t i = 0; i < before->runnables.count && i < after->runnables.count; i++) {
        SR_EACH(old, before->runnables.items[i].stored.environment) {
            const char *replacement = sr_text_format(arena, "%.*s=%s", (int)strcspn(*old, "="), *old, value);
            if (!sr_text_equal(*old, replacement) &&
                sr_strings_have(after->runnables.items[i].stored.environment, replacement) &&
                sr_map_mark(arena, &warned, *old)) {
                sr_diagnose(diagnostics, SR_WARNING,
                            "%s no longer holds, as a run takes only one such file; copy its lines into %s",
                            *old, value);
            }
        }
    }
}
