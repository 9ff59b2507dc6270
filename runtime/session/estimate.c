#include "runtime/session/estimate.h"

/* A component that a plan needs, with the compilers of that plan's model. */
typedef struct {
    const char *component;
    sr_known_compilers compilers;
} need;

/* What is kept of the evaluations for one installation. */
typedef struct {
    SR_VECTOR(need) needs;
    size_t plan_errors;
    sr_avoidances avoidances;
} outline;

static const char *key_of(sr_arena *arena, const sr_installation *installation) {
    return sr_text_format(arena, "%s %d %s", installation->version, installation->libdir != NULL,
                          sr_strings_join(arena, installation->components, ";"));
}

/* Returns whether the instruction reads one of the installation's values that key_of leaves out. */
static bool reads_path(sr_instruction instruction) {
    return instruction.opcode == SR_OP_BUILTIN && (instruction.operand == SR_BUILTIN_SCOREP_PREFIX ||
                                                   instruction.operand == SR_BUILTIN_SCOREP_LIBDIR);
}

/* Returns whether the routine's result can depend on the text of such a path. `defined scorep.prefix` does
   not, and a path in an output matters only if the rule has `fired`. */
static bool routine_uses_path(const sr_program *program, sr_routine routine, bool fired) {
    bool is_on_stack = false;
    for (uint32_t address = routine.start; address < routine.end; address++) {
        sr_instruction instruction = program->code.items[address];
        sr_role role = sr_opcode_describe(instruction.opcode)->role;
        if (reads_path(instruction)) {
            is_on_stack = true;
        } else if (is_on_stack && role != SR_ROLE_VALUE) {
            if (instruction.opcode != SR_OP_IS_SET && (role != SR_ROLE_OUTPUT || fired)) {
                return true;
            }
            is_on_stack = false;
        }
    }
    return false;
}

static bool evaluation_uses_path(const sr_evaluation *evaluation) {
    const sr_program *program = evaluation->view->program;
    SR_EACH(let, program->lets) {
        if (routine_uses_path(program, let->routine, false)) {
            return true;
        }
    }
    for (size_t i = 0; i < program->rules.count; i++) {
        if (routine_uses_path(program, program->rules.items[i].routine, evaluation->fired_rules[i])) {
            return true;
        }
    }
    return false;
}

void sr_estimates_learn(sr_estimates *estimates, const sr_session *session,
                        const sr_installation *installation, const sr_fit *fit) {
    sr_arena *arena = session->arena;
    outline *kept = SR_NEW(arena, outline);
    *kept = (outline){.plan_errors = fit->plan_errors, .avoidances = fit->avoidances};
    sr_map components = {0};
    SR_EACH(evaluation, fit->evaluations) {
        if (evaluation_uses_path(*evaluation)) {
            return;
        }
        sr_known_compilers compilers = sr_fit_compilers_of(arena, (*evaluation)->view->model);
        SR_EACH(component, (*evaluation)->plan.components) {
            if (sr_map_mark(arena, &components, *component)) {
                SR_PUSH(arena, kept->needs, (need){sr_text_copy(arena, *component), compilers});
            }
        }
    }
    sr_map_set(arena, &estimates->outlines, key_of(arena, installation), kept);
}

bool sr_estimates_predict(const sr_estimates *estimates, const sr_session *session,
                          sr_installation *installation, sr_fit *fit) {
    const outline *kept = sr_map_get(&estimates->outlines, key_of(session->arena, installation));
    if (!kept) {
        return false;
    }
    *fit = (sr_fit){.plan_errors = kept->plan_errors, .avoidances = kept->avoidances};
    SR_EACH(needed, kept->needs) {
        const char *lack = sr_installation_lacks(installation, needed->component, needed->compilers);
        if (lack) {
            SR_PUSH(session->arena, fit->gaps, (sr_gap){.brief = lack});
        }
    }
    return true;
}
