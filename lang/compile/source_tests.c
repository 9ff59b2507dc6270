/* The code of a test or an output is a run of instructions that push values, and then the one that uses them:

       BUILTIN source.path    TEXT "*.f"    LIKE

   Such a run has no jumps and starts with an empty stack. So a copy of it, followed by RETURN, is a routine.
 */
#include "lang/compile/source_tests.h"

#include <string.h>

typedef struct {
    sr_compilation *compilation;
    sr_program *program;
    sr_map copied; /* The code of each test that has been copied, as a key. */
} collector;

static bool names_language(const sr_program *program, sr_instruction instruction) {
    return sr_opcode_describe(instruction.opcode)->takes == SR_TAKES_TEXT &&
           strstr(program->texts.items[instruction.operand].written, "<lang>");
}

static void append_instruction(collector *state, sr_instruction instruction, sr_origin origin) {
    SR_PUSH(state->compilation->arena, state->program->code, instruction);
    SR_PUSH(state->compilation->arena, state->program->origins, origin);
}

/* Adds a copy of the test whose code runs from `start` to `last`, unless an equal test has one. */
static void copy_test(collector *state, uint32_t start, uint32_t last) {
    sr_arena *arena = state->compilation->arena;
    sr_program *program = state->program;
    sr_buffer key = {.arena = arena};
    for (uint32_t address = start; address <= last; address++) {
        sr_buffer_print(&key, "%d %u ", program->code.items[address].opcode,
                        program->code.items[address].operand);
    }
    if (!sr_map_mark(arena, &state->copied, sr_buffer_text(&key))) {
        return;
    }
    sr_source_test test = {.routine.start = (uint32_t)program->code.count};
    for (uint32_t address = start; address <= last; address++) {
        test.names_language |= names_language(program, program->code.items[address]);
        append_instruction(state, program->code.items[address], program->origins.items[address]);
    }
    append_instruction(state, (sr_instruction){SR_OP_RETURN, 0}, program->origins.items[last]);
    test.routine.end = (uint32_t)program->code.count;
    SR_PUSH(arena, program->source_tests, test);
}

/* Copies the routine's tests that read `source.path`. Returns whether one of its outputs reads it. */
static bool scan_routine(collector *state, sr_routine routine) {
    bool in_output = false;
    bool run_reads_source = false;
    uint32_t run_start = routine.start;
    for (uint32_t address = routine.start; address < routine.end; address++) {
        sr_instruction instruction = state->program->code.items[address];
        sr_role role = sr_opcode_describe(instruction.opcode)->role;
        if (role == SR_ROLE_VALUE) {
            run_reads_source |=
                instruction.opcode == SR_OP_BUILTIN && instruction.operand == SR_BUILTIN_SOURCE_PATH;
            continue;
        }
        if (run_reads_source && role == SR_ROLE_OUTPUT) {
            in_output = true;
        } else if (run_reads_source && instruction.opcode == SR_OP_HAS_VALUE) {
            sr_fail_at(state->compilation->diagnostics, state->program->origins.items[address].span,
                       "sources are told apart before any argument is chosen, so 'arg' cannot hold "
                       "'source.path'");
        } else if (run_reads_source) {
            copy_test(state, run_start, address);
        }
        run_reads_source = false;
        run_start = address + 1;
    }
    return in_output;
}

void sr_source_tests_collect(sr_compilation *compilation) {
    collector state = {.compilation = compilation, .program = &compilation->program};
    SR_EACH(let, state.program->lets) {
        scan_routine(&state, let->routine);
    }
    SR_EACH(rule, state.program->rules) {
        rule->outputs_read_source = scan_routine(&state, rule->routine);
    }
}
