#include "lang/bytecode/verify.h"

typedef struct {
    const sr_program *program;
    bool *is_jump_target;
    uint32_t *let_depths;
    sr_routine routine;
    size_t callable; /* How many `let` routines this one may call. */
    bool gives_outputs;
    uint32_t at, depth;
    size_t stack;
} verifier;

static size_t operand_bound(const verifier *state, sr_operand_use takes) {
    const sr_program *program = state->program;
    switch (takes) {
    case SR_TAKES_TEXT: return program->texts.count;
    case SR_TAKES_BUILTIN: return SR_BUILTIN_COUNT;
    case SR_TAKES_QUERY: return program->queries.count;
    case SR_TAKES_FACT: return program->facts.count;
    case SR_TAKES_SETTING: return program->settings.count;
    case SR_TAKES_LET: return state->callable;
    case SR_TAKES_ADDRESS: return state->routine.end;
    case SR_TAKES_SEVERITY: return SR_ERROR + 1;
    case SR_TAKES_NOTHING: break;
    }
    return 1;
}

static const char *check_operand(verifier *state, sr_instruction instruction,
                                 const sr_opcode_description *facts) {
    if (instruction.operand >= operand_bound(state, facts->takes)) {
        return "its operand is out of range";
    }
    if (facts->takes == SR_TAKES_ADDRESS) {
        state->is_jump_target[instruction.operand] = true;
        return instruction.operand <= state->at ? "it jumps backward" : NULL;
    }
    if (facts->takes == SR_TAKES_SETTING) {
        bool computed = sr_setting_is_computed(&state->program->settings.items[instruction.operand].setting);
        return computed != (facts->pops == 1) ? "its argument is of the wrong form" : NULL;
    }
    if (facts->takes == SR_TAKES_LET && state->let_depths[instruction.operand] > state->depth) {
        state->depth = state->let_depths[instruction.operand];
    }
    return state->depth > SR_MAX_LET_DEPTH ? "its calls nest too deeply" : NULL;
}

/* The stack is empty at every jump and jump target, so one pass in order covers all paths. */
static const char *check_instruction(verifier *state) {
    sr_instruction instruction = state->program->code.items[state->at];
    if ((unsigned)instruction.opcode >= SR_OPCODE_COUNT) {
        return "its opcode is unknown";
    }
    const sr_opcode_description *facts = sr_opcode_describe(instruction.opcode);
    if ((state->is_jump_target[state->at] || facts->role == SR_ROLE_CONTROL) && state->stack > 0) {
        return "texts are left on the stack";
    }
    if (facts->pops > state->stack) {
        return "the stack underflows";
    }
    state->stack = state->stack - facts->pops + (facts->role == SR_ROLE_VALUE);
    if (state->stack > SR_STACK_SIZE) {
        return "the stack overflows";
    }
    if (facts->role == SR_ROLE_OUTPUT && !state->gives_outputs) {
        return "a named condition gives an output";
    }
    return check_operand(state, instruction, facts);
}

static const char *check_routine(verifier *state, sr_routine routine) {
    state->routine = routine;
    state->at = routine.start;
    state->depth = 0;
    if (routine.start >= routine.end || routine.end > state->program->code.count ||
        state->program->code.items[routine.end - 1].opcode != SR_OP_RETURN) {
        return "its routine does not end in RETURN";
    }
    for (; state->at < routine.end; state->at++) {
        const char *fault = check_instruction(state);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

static bool tables_are_whole(const sr_program *program) {
    bool whole = program->origins.count == program->code.count && program->facts.count > SR_FACT_SKIPPED;
    SR_EACH(stratum, program->strata) {
        SR_EACH(rule, stratum->rules) {
            whole = whole && *rule < program->rules.count;
        }
    }
    return whole;
}

const char *sr_verify_program(sr_arena *arena, const sr_program *program) {
    verifier state = {.program = program,
                      .is_jump_target = SR_NEW_ARRAY(arena, bool, program->code.count),
                      .let_depths = SR_NEW_ARRAY(arena, uint32_t, program->lets.count)};
    const char *fault = tables_are_whole(program) ? NULL : "the program's tables do not agree";
    for (; !fault && state.callable < program->lets.count; state.callable++) {
        fault = check_routine(&state, program->lets.items[state.callable].routine);
        state.let_depths[state.callable] = state.depth + 1;
    }
    state.gives_outputs = true;
    for (size_t i = 0; !fault && i < program->rules.count; i++) {
        fault = check_routine(&state, program->rules.items[i].routine);
    }
    return fault ? sr_text_format(arena, "instruction %u: %s", state.at, fault) : NULL;
}
