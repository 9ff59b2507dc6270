#include "runtime/eval/vm.h"

#include <string.h>

#include "lang/base/value.h"
#include "runtime/eval/phases.h"
#include "runtime/eval/values.h"

struct sr_let_memo {
    uint64_t epoch;
    bool result, varies;
    const sr_vote *tested;
};

/* The last comparison of an instruction. Most compare the same two texts at one step after another. */
struct sr_comparison_memo {
    const char *left, *right;
    bool result;
};

/* One running routine. The verifier has bounded its stack. */
typedef struct {
    uint32_t at;
    bool flag;
    bool negated;                     /* A `not` stands over the call. */
    bool transient;                   /* The stack holds a text that will not outlast the step. */
    const char *stack[SR_STACK_SIZE]; /* The top first. */
} frame;

_Static_assert(SR_STACK_SIZE == 3, "push and pop move three texts");

static bool run_routine(sr_vm *vm, sr_routine routine, bool negated);

sr_vm sr_vm_open(sr_evaluation *evaluation) {
    const sr_program *program = evaluation->world->program;
    return (sr_vm){
        .evaluation = evaluation,
        .program = program,
        .lets = SR_NEW_ARRAY(evaluation->arena, struct sr_let_memo, program->lets.count),
        .dormant = SR_NEW_ARRAY(evaluation->arena, bool, program->rules.count * 2 * SR_LANGUAGE_COUNT),
        .comparisons = SR_NEW_ARRAY(evaluation->arena, struct sr_comparison_memo, program->code.count)};
}

void sr_vm_close(sr_vm *vm) {
    sr_arena_free(&vm->scratch);
}

void sr_vm_enter(sr_vm *vm, const sr_step_state *step) {
    vm->step = step;
    vm->epoch++;
    sr_arena_free(&vm->scratch);
}

static void push(frame *running, const char *text) {
    running->stack[2] = running->stack[1];
    running->stack[1] = running->stack[0];
    running->stack[0] = text;
}

static const char *pop(frame *running) {
    const char *text = running->stack[0];
    running->stack[0] = running->stack[1];
    running->stack[1] = running->stack[2];
    return text;
}

static void append(sr_vm *vm, frame *running) {
    const char *right = pop(running);
    const char *left = pop(running);
    if (!left || !*left || !right || !*right) {
        push(running, left && *left ? left : right ? right : "");
    } else {
        char *text = SR_NEW_ARRAY(&vm->scratch, char, strlen(left) + strlen(right) + 1);
        stpcpy(stpcpy(text, left), right);
        push(running, text);
        running->transient = true;
    }
}

static bool compare(sr_vm *vm, frame *running) {
    const char *right = pop(running);
    const char *left = pop(running);
    struct sr_comparison_memo *memo = &vm->comparisons[running->at];
    if (running->transient || !left || !right) {
        running->transient = false;
        return sr_values_compare(vm, running->at, left, right);
    }
    if (memo->left != left || memo->right != right) {
        *memo = (struct sr_comparison_memo){left, right, sr_values_compare(vm, running->at, left, right)};
    }
    return memo->result;
}

static bool has_argument(sr_vm *vm, uint32_t index, const char *value) {
    sr_argument wanted = vm->program->arguments.items[index].argument;
    wanted.value = wanted.value ? wanted.value : value ? value : "";
    const sr_vote *found = sr_votes_holding(vm->step->chosen, &wanted);
    vm->tested = vm->tested ? vm->tested : found;
    vm->varies = true;
    return found != NULL;
}

static bool call_let(sr_vm *vm, uint32_t address, bool negated) {
    uint32_t let = vm->program->code.items[address].operand;
    struct sr_let_memo *memo = &vm->lets[let];
    const sr_vote *tested = vm->tested;
    bool varies = vm->varies;
    if (memo->epoch != vm->epoch) {
        vm->tested = NULL;
        vm->varies = false;
        bool result = run_routine(vm, vm->program->lets.items[let].routine,
                                  negated != vm->program->origins.items[address].negated);
        *memo = (struct sr_let_memo){vm->epoch, result, vm->varies, vm->tested};
    }
    vm->tested = tested ? tested : memo->tested;
    vm->varies = varies || memo->varies;
    return memo->result;
}

static bool reaches(sr_vm *vm, uint32_t address) {
    return sr_world_reaches(vm->evaluation->world, address, vm->step->target, vm->step->source, &vm->varies);
}

static bool uses(sr_vm *vm, uint32_t fact, bool above) {
    vm->varies |= !vm->evaluation->unused_facts[fact];
    return above ? sr_facts_hold_above(vm->evaluation, fact, vm->step->target)
                 : sr_facts_hold(vm->evaluation, fact, vm->step->target);
}

static void conclude(sr_vm *vm, frame *running, bool result) {
    running->flag = result;
    if (vm->trace) {
        sr_traced_test test = {running->at, result,
                               running->negated != vm->program->origins.items[running->at].negated,
                               vm->trace->pending};
        SR_PUSH(vm->trace->arena, vm->trace->tests, test);
        vm->trace->pending = (sr_readings){0};
    }
}

static bool run_routine(sr_vm *vm, sr_routine routine, bool negated) {
    const sr_instruction *code = vm->program->code.items;
    const sr_constant *texts = vm->program->texts.items;
    const sr_step_state *step = vm->step;
    for (frame running = {.at = routine.start, .negated = negated};; running.at++) {
        uint32_t operand = code[running.at].operand;
        switch (code[running.at].opcode) {
        case SR_OP_TEXT: push(&running, texts[operand].in[step->source->language]); break;
        case SR_OP_VARIABLE: push(&running, sr_values_variable(vm, running.at, false)); break;
        case SR_OP_BARE_VARIABLE: push(&running, sr_values_variable(vm, running.at, true)); break;
        case SR_OP_ENVIRONMENT:
            push(&running, sr_values_environment(vm, texts[operand].in[step->source->language]));
            break;
        case SR_OP_BUILTIN: push(&running, sr_values_builtin(vm, (sr_builtin)operand)); break;
        case SR_OP_APPEND: append(vm, &running); break;
        case SR_OP_ALWAYS: conclude(vm, &running, true); break;
        case SR_OP_IS_TRUE: conclude(vm, &running, sr_value_is_true(pop(&running))); break;
        case SR_OP_IS_SET: conclude(vm, &running, pop(&running) != NULL); break;
        case SR_OP_REACHES: conclude(vm, &running, reaches(vm, running.at)); break;
        case SR_OP_USES: conclude(vm, &running, uses(vm, operand, false)); break;
        case SR_OP_PROGRAM_USES: conclude(vm, &running, uses(vm, operand, true)); break;
        case SR_OP_HAS_ARGUMENT: conclude(vm, &running, has_argument(vm, operand, NULL)); break;
        case SR_OP_HAS_VALUE: conclude(vm, &running, has_argument(vm, operand, pop(&running))); break;
        case SR_OP_LET: running.flag = call_let(vm, running.at, negated); break;
        case SR_OP_NOT: running.flag = !running.flag; break;
        case SR_OP_JUMP_IF_FALSE: running.at = running.flag ? running.at : operand - 1; break;
        case SR_OP_JUMP_IF_TRUE: running.at = running.flag ? operand - 1 : running.at; break;
        case SR_OP_RETURN: return running.flag;
        case SR_OP_GIVE:
        case SR_OP_ESTABLISH:
        case SR_OP_GIVE_VALUE:
        case SR_OP_REQUIRE:
        case SR_OP_SAY:
            if (vm->trace && vm->trace->skips_outputs) {
                return true;
            }
            sr_values_output(vm, running.at,
                             sr_opcode_describe(code[running.at].opcode)->pops ? pop(&running) : NULL);
            break;
        default: conclude(vm, &running, compare(vm, &running));
        }
    }
}

bool sr_vm_run(sr_vm *vm, const sr_rule *rule) {
    size_t index = (size_t)(rule - vm->program->rules.items);
    bool *dormant =
        &vm->dormant[(2 * (size_t)vm->step->source->language + vm->step->is_link) * vm->program->rules.count +
                     index];
    vm->effects.count = 0;
    if (*dormant && !vm->trace) {
        return false;
    }
    vm->rule = rule;
    vm->tested = NULL;
    vm->varies = false;
    bool fired = run_routine(vm, rule->routine, false);
    vm->evaluation->world->fired[index] |= fired;
    *dormant = !fired && !vm->varies;
    return fired;
}
