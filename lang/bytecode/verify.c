/* The verifier reads each routine once, from its first instruction to its last, and counts the texts on the
   stack. One pass covers every path through the routine, because of two rules: jumps only lead forward, and
   the stack is empty at every jump and wherever one lands. So each instruction finds the stack equally high,
   however it is reached. For `A and B == "x"`, the heights after each instruction are:

       VARIABLE A  1    IS_TRUE  0    JUMP_IF_FALSE  0    VARIABLE B  1    TEXT "x"  2    EQUAL  0    RETURN 0

   Forward jumps also make every routine end. So do calls, because a `let` may call only earlier ones.

   The code between an ANY_LANG and its address is its body, which the VM runs like a routine of its own. So
   a body must end in RETURN, keep its jumps to itself, and give no output. It may not hold another ANY_LANG,
   as each level would take five times as long. */
#include "lang/bytecode/verify.h"

typedef struct {
    const sr_program *program;
    bool *is_jump_target; /* For each address, whether one of the jumps so far leads there. */
    uint32_t *let_depths; /* For each verified `let`, how deeply calls nest when it is called. */
    size_t verified_lets; /* A routine may call only this many of the first `let` routines. */
    /* The rest is about the routine that is being read. */
    sr_routine routine;
    bool may_give_outputs; /* It is a rule, not a `let`. */
    uint32_t address;
    uint32_t
        body_end; /* The address of the last ANY_LANG's operand. The addresses below it are in its body. */
    uint32_t call_depth; /* The greatest of the `let_depths` of its calls so far. */
    size_t stack_height;
} verifier;

static bool is_in_body(const verifier *state) {
    return state->address < state->body_end;
}

/* Returns the number that an operand of this use must stay below. An unused operand must be 0. */
static size_t operand_bound(const verifier *state, sr_operand_use takes) {
    const sr_program *program = state->program;
    switch (takes) {
    case SR_TAKES_TEXT: return program->texts.count;
    case SR_TAKES_BUILTIN: return SR_BUILTIN_COUNT;
    case SR_TAKES_QUERY: return program->queries.count;
    case SR_TAKES_FACT: return program->facts.count;
    case SR_TAKES_SETTING: return program->settings.count;
    case SR_TAKES_LET: return state->verified_lets;
    case SR_TAKES_ADDRESS:
        if (is_in_body(state)) {
            return state->body_end;
        }
        return state->routine.end;
    case SR_TAKES_STRENGTH: return SR_FORCE + 1;
    case SR_TAKES_SEVERITY: return SR_ERROR + 1;
    case SR_TAKES_NOTHING: break;
    }
    return 1;
}

/* Checks an instruction's operand, and notes where a jump leads and how deep a call goes. Like the other
   checks here, it returns NULL or what is wrong. */
static const char *check_operand(verifier *state, sr_instruction instruction,
                                 const sr_opcode_description *description) {
    if (instruction.operand >= operand_bound(state, description->takes)) {
        return "its operand is out of range";
    }
    if (description->takes == SR_TAKES_ADDRESS) {
        state->is_jump_target[instruction.operand] = true;
        if (instruction.operand <= state->address) {
            return "it jumps backward";
        }
    }
    if (description->takes == SR_TAKES_SETTING) {
        bool computed = sr_setting_is_computed(&state->program->settings.items[instruction.operand].setting);
        bool pops_value = description->pops == 1;
        if (computed != pops_value) {
            return "its argument is of the wrong form";
        }
    }
    if (description->takes == SR_TAKES_LET && state->let_depths[instruction.operand] > state->call_depth) {
        state->call_depth = state->let_depths[instruction.operand];
    }
    if (state->call_depth > SR_MAX_LET_DEPTH) {
        return "its calls nest too deeply";
    }
    return NULL;
}

/* Checks an ANY_LANG, whose operand is a sound address, and notes where its body ends. */
static const char *begin_body(verifier *state, uint32_t end) {
    if (is_in_body(state)) {
        return "it stands inside another ANY_LANG";
    }
    if (state->program->code.items[end - 1].opcode != SR_OP_RETURN) {
        return "its body does not end in RETURN";
    }
    for (uint32_t address = state->address + 1; address < end; address++) {
        if (state->is_jump_target[address]) {
            return "a jump leads into its body";
        }
    }
    state->body_end = end;
    return NULL;
}

/* Checks the instruction at the current address, and applies it to the height of the stack. */
static const char *check_instruction(verifier *state) {
    sr_instruction instruction = state->program->code.items[state->address];
    if ((unsigned)instruction.opcode >= SR_OPCODE_COUNT) {
        return "its opcode is unknown";
    }
    const sr_opcode_description *description = sr_opcode_describe(instruction.opcode);
    if ((state->is_jump_target[state->address] || description->role == SR_ROLE_CONTROL) &&
        state->stack_height > 0) {
        return "texts are left on the stack";
    }
    if (description->pops > state->stack_height) {
        return "the stack underflows";
    }
    state->stack_height -= description->pops;
    if (description->role == SR_ROLE_VALUE) {
        state->stack_height++;
    }
    if (state->stack_height > SR_STACK_SIZE) {
        return "the stack overflows";
    }
    if (description->role == SR_ROLE_OUTPUT && !state->may_give_outputs) {
        return "a named condition gives an output";
    }
    if (description->role == SR_ROLE_OUTPUT && is_in_body(state)) {
        return "the body of an ANY_LANG gives an output";
    }
    const char *fault = check_operand(state, instruction, description);
    if (!fault && instruction.opcode == SR_OP_ANY_LANG) {
        return begin_body(state, instruction.operand);
    }
    return fault;
}

static const char *check_routine(verifier *state, sr_routine routine) {
    state->routine = routine;
    state->address = routine.start;
    state->call_depth = 0;
    state->body_end = 0;
    if (routine.start >= routine.end || routine.end > state->program->code.count ||
        state->program->code.items[routine.end - 1].opcode != SR_OP_RETURN) {
        return "its routine does not end in RETURN";
    }
    for (; state->address < routine.end; state->address++) {
        const char *fault = check_instruction(state);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

/* Returns whether the tables that no operand leads to are consistent with the others. */
static bool tables_agree(const sr_program *program) {
    if (program->origins.count != program->code.count || program->facts.count <= SR_FACT_SOURCE_SKIPPED) {
        return false;
    }
    SR_EACH(stratum, program->strata) {
        SR_EACH(rule, stratum->rules) {
            if (*rule >= program->rules.count) {
                return false;
            }
        }
    }
    return true;
}

/* Checks the tables, then the `let` routines in their order, the tests of sources, and the rules. */
static const char *check_program(verifier *state) {
    if (!tables_agree(state->program)) {
        return "the program's tables do not agree";
    }
    SR_EACH(let, state->program->lets) {
        const char *fault = check_routine(state, let->routine);
        if (fault) {
            return fault;
        }
        state->let_depths[state->verified_lets] = state->call_depth + 1;
        state->verified_lets++;
    }
    SR_EACH(test, state->program->source_tests) {
        const char *fault = check_routine(state, test->routine);
        if (fault) {
            return fault;
        }
    }
    state->may_give_outputs = true;
    SR_EACH(rule, state->program->rules) {
        /* The rules for the languages of one statement share their code, which is read only once. */
        if (rule != state->program->rules.items && rule->routine.start == rule[-1].routine.start &&
            rule->routine.end == rule[-1].routine.end) {
            continue;
        }
        const char *fault = check_routine(state, rule->routine);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

const char *sr_verify_program(sr_arena *arena, const sr_program *program) {
    verifier state = {.program = program,
                      .is_jump_target = SR_NEW_ARRAY(arena, bool, program->code.count),
                      .let_depths = SR_NEW_ARRAY(arena, uint32_t, program->lets.count)};
    const char *fault = check_program(&state);
    if (fault) {
        return sr_text_format(arena, "instruction %u: %s", state.address, fault);
    }
    return NULL;
}
