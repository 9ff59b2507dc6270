#include "runtime/eval/vm.h"

#include <string.h>

#include "lang/base/value.h"
#include "lang/bytecode/regex.h"
#include "runtime/eval/phases.h"

/* More expressions than this are computed ones, which are not worth keeping. */
enum { MOST_KEPT_REGEXES = 20000 };

struct sr_let_memo {
    uint64_t epoch;
    bool result;
    const sr_vote *tested;
};

/* One running routine. */
typedef struct {
    uint32_t at;
    bool flag;
    bool negated; /* A `not` stands over the call. */
    size_t height;
    const char *stack[SR_STACK_SIZE];
} frame;

static bool run_routine(sr_vm *vm, sr_routine routine, bool negated);

sr_vm sr_vm_open(sr_evaluation *evaluation) {
    const sr_program *program = evaluation->world->program;
    return (sr_vm){.evaluation = evaluation,
                   .program = program,
                   .lets = SR_NEW_ARRAY(evaluation->arena, struct sr_let_memo, program->lets.count)};
}

void sr_vm_close(sr_vm *vm) {
    SR_EACH(entry, vm->regexes.entries) {
        regfree(entry->value);
    }
    sr_arena_free(&vm->scratch);
}

void sr_vm_enter(sr_vm *vm, const sr_step_state *step) {
    vm->step = step;
    vm->epoch++;
    sr_arena_free(&vm->scratch);
}

/* Reports a value that the rule computed but cannot use. */
static void fault(sr_vm *vm, uint32_t address, const char *problem) {
    sr_evaluation *evaluation = vm->evaluation;
    if (!vm->trace &&
        sr_map_mark(evaluation->arena, &evaluation->texts, sr_text_format(&vm->scratch, "\n%u", address))) {
        const char *message = sr_text_copy(evaluation->arena, problem);
        sr_diagnostics_add(&evaluation->diagnostics,
                           (sr_diagnostic){.severity = SR_ERROR,
                                           .message = message,
                                           .gist = "bad value",
                                           .span = vm->program->origins.items[address].span,
                                           .target = sr_evaluation_target(evaluation, vm->step->target)->name,
                                           .rule = vm->rule->name});
    }
}

/* Values. */

static const char *record(sr_vm *vm, sr_reading reading) {
    if (vm->trace) {
        SR_PUSH(vm->trace->arena, vm->trace->pending, reading);
    }
    return reading.value;
}

static const char *read_variable(sr_vm *vm, uint32_t address, bool bare) {
    sr_world *world = vm->evaluation->world;
    const sr_variable *variable = sr_world_variable(world, address, vm->step->source->language);
    if (bare && !variable->common && !variable->holder) {
        const char *name = variable->name;
        sr_world_doubt(world, address,
                       sr_text_format(&vm->scratch,
                                      "there is no CMake variable '%s'; write \"%s\" for the text, or ${%s} "
                                      "for a variable that may be unset",
                                      name, name, name));
    }
    uint32_t holder = variable->holder ? variable->holder[vm->step->target] : SR_NO_VERTEX;
    return record(vm,
                  (sr_reading){variable->name, sr_variable_value(variable, world->model, vm->step->target),
                               true, holder});
}

static const char *builtin_value(const sr_vm *vm, sr_builtin builtin) {
    const sr_target *target = sr_evaluation_target(vm->evaluation, vm->step->target);
    const sr_compiler *compiler = &vm->evaluation->world->model->compilers[vm->step->source->language];
    const char *fixed = vm->evaluation->builtins[builtin];
    switch (builtin) {
    case SR_BUILTIN_LANG: return sr_language_name(vm->step->source->language);
    case SR_BUILTIN_STEP: return vm->step->is_link ? "link" : "compile";
    case SR_BUILTIN_TARGET_NAME: return target->name;
    case SR_BUILTIN_TARGET_TYPE: return sr_target_type_name(target->type);
    case SR_BUILTIN_TARGET_DIR: return target->directory;
    case SR_BUILTIN_COMPILER_ID: return fixed ? fixed : compiler->id;
    case SR_BUILTIN_COMPILER_VERSION: return fixed ? fixed : compiler->version;
    case SR_BUILTIN_COMPILER_PATH: return fixed ? fixed : compiler->path;
    default: return fixed;
    }
}

static const char *read_builtin(sr_vm *vm, sr_builtin builtin) {
    const char *value = builtin_value(vm, builtin);
    return vm->trace ? record(vm, (sr_reading){sr_builtin_name(builtin), value, false, SR_NO_VERTEX}) : value;
}

static const char *read_environment(sr_vm *vm, const char *name) {
    return record(vm,
                  (sr_reading){name, sr_world_environment(vm->evaluation->world, name), false, SR_NO_VERTEX});
}

static const char *append(sr_vm *vm, const char *left, const char *right) {
    sr_buffer text = {.arena = &vm->scratch};
    sr_buffer_add(&text, left ? left : "");
    sr_buffer_add(&text, right ? right : "");
    return sr_buffer_text(&text);
}

/* Tests. */

static bool matches(sr_vm *vm, uint32_t address, const char *text, const char *expression) {
    regex_t *kept = sr_map_get(&vm->regexes, expression);
    if (kept) {
        return regexec(kept, text, 0, NULL, 0) == 0;
    }
    sr_arena *arena = vm->evaluation->arena;
    bool keep = vm->regexes.entries.count < MOST_KEPT_REGEXES;
    regex_t *regex = SR_NEW(keep ? arena : &vm->scratch, regex_t);
    const char *problem = sr_regex_compile(&vm->scratch, regex, expression);
    if (problem) {
        fault(vm, address, problem);
        return false;
    }
    bool result = regexec(regex, text, 0, NULL, 0) == 0;
    if (keep) {
        sr_map_set(arena, &vm->regexes, expression, regex);
    } else {
        regfree(regex);
    }
    return result;
}

static bool compare(sr_vm *vm, uint32_t address, sr_opcode opcode, const char *left, const char *right) {
    if (!left || !right) {
        return opcode == SR_OP_UNEQUAL;
    }
    switch (opcode) {
    case SR_OP_EQUAL: return strcmp(left, right) == 0;
    case SR_OP_UNEQUAL: return strcmp(left, right) != 0;
    case SR_OP_LESS: return sr_value_compare_versions(left, right) < 0;
    case SR_OP_LESS_EQUAL: return sr_value_compare_versions(left, right) <= 0;
    case SR_OP_GREATER: return sr_value_compare_versions(left, right) > 0;
    case SR_OP_GREATER_EQUAL: return sr_value_compare_versions(left, right) >= 0;
    case SR_OP_LIKE: return sr_text_like(left, right);
    case SR_OP_MATCHES: return matches(vm, address, left, right);
    default: return sr_value_in_list(left, right);
    }
}

static bool has_argument(sr_vm *vm, uint32_t index, const char *value) {
    sr_argument wanted = vm->program->arguments.items[index].argument;
    wanted.value = wanted.value ? wanted.value : value ? value : "";
    const sr_vote *found = sr_votes_holding(vm->step->chosen, &wanted);
    vm->tested = vm->tested ? vm->tested : found;
    return found != NULL;
}

static bool call_let(sr_vm *vm, const frame *caller, uint32_t let) {
    struct sr_let_memo *memo = &vm->lets[let];
    const sr_vote *tested = vm->tested;
    if (memo->epoch != vm->epoch) {
        vm->tested = NULL;
        memo->result = run_routine(vm, vm->program->lets.items[let].routine,
                                   caller->negated != vm->program->origins.items[caller->at].negated);
        memo->tested = vm->tested;
        memo->epoch = vm->epoch;
    }
    vm->tested = tested ? tested : memo->tested;
    return memo->result;
}

static void trace_test(sr_vm *vm, const frame *running) {
    sr_traced_test test = {running->at, running->flag,
                           running->negated != vm->program->origins.items[running->at].negated,
                           vm->trace->pending};
    SR_PUSH(vm->trace->arena, vm->trace->tests, test);
    vm->trace->pending = (sr_readings){0};
}

/* Outputs. */

/* Returns NULL for a value that the option does not take. */
static const sr_argument *compute_argument(sr_vm *vm, uint32_t address, const sr_option *option,
                                           const char *value) {
    sr_arena *arena = vm->evaluation->arena;
    const char *problem = sr_option_refuses(&vm->scratch, option, value);
    if (problem) {
        fault(vm, address, problem);
        return NULL;
    }
    sr_map_entry *entry = sr_map_enter(arena, &vm->evaluation->arguments,
                                       sr_text_format(&vm->scratch, "%s=%s", option->name, value));
    if (!entry->value) {
        sr_argument *argument = entry->value = SR_NEW(arena, sr_argument);
        *argument = (sr_argument){option, SR_FORM_VALUE, entry->key + strlen(option->name) + 1, entry->key};
    }
    return entry->value;
}

static void output(sr_vm *vm, uint32_t address, sr_instruction instruction, const char *text) {
    sr_effect effect = {address, instruction.opcode, instruction.operand, text ? text : "", {0}};
    if (instruction.opcode == SR_OP_GIVE || instruction.opcode == SR_OP_GIVE_VALUE) {
        const sr_weighted_argument *given = &vm->program->arguments.items[instruction.operand];
        effect.opcode = SR_OP_GIVE;
        effect.vote =
            (sr_vote){.argument = instruction.opcode == SR_OP_GIVE
                                      ? &given->argument
                                      : compute_argument(vm, address, given->argument.option, effect.text),
                      .rule = vm->rule,
                      .origin = (uint32_t)(vm->step - vm->evaluation->steps.items),
                      .strength = given->strength};
    }
    if (instruction.opcode == SR_OP_REQUIRE && !*effect.text) {
        fault(vm, address, "this component's name is empty");
    } else if (effect.opcode != SR_OP_GIVE || effect.vote.argument) {
        SR_PUSH(vm->evaluation->arena, vm->effects, effect);
    }
}

/* The loop. */

static const char *pop(frame *running) {
    return running->stack[--running->height];
}

static const char *run_value(sr_vm *vm, frame *running, sr_instruction instruction) {
    switch (instruction.opcode) {
    case SR_OP_TEXT: return vm->program->texts.items[instruction.operand].in[vm->step->source->language];
    case SR_OP_ENVIRONMENT:
        return read_environment(vm,
                                vm->program->texts.items[instruction.operand].in[vm->step->source->language]);
    case SR_OP_BUILTIN: return read_builtin(vm, (sr_builtin)instruction.operand);
    case SR_OP_APPEND: {
        const char *right = pop(running);
        return append(vm, pop(running), right);
    }
    default: return read_variable(vm, running->at, instruction.opcode == SR_OP_BARE_VARIABLE);
    }
}

static bool run_test(sr_vm *vm, frame *running, sr_instruction instruction) {
    switch (instruction.opcode) {
    case SR_OP_ALWAYS: return true;
    case SR_OP_IS_TRUE: return sr_value_is_true(pop(running));
    case SR_OP_IS_SET: return pop(running) != NULL;
    case SR_OP_REACHES:
        return sr_world_reaches(vm->evaluation->world, instruction.operand, vm->step->target,
                                vm->step->source);
    case SR_OP_USES: return sr_facts_hold(vm->evaluation, instruction.operand, vm->step->target);
    case SR_OP_PROGRAM_USES:
        return sr_facts_hold_above(vm->evaluation, instruction.operand, vm->step->target);
    case SR_OP_HAS_ARGUMENT: return has_argument(vm, instruction.operand, NULL);
    case SR_OP_HAS_VALUE: return has_argument(vm, instruction.operand, pop(running));
    case SR_OP_LET: return call_let(vm, running, instruction.operand);
    default: {
        const char *right = pop(running);
        return compare(vm, running->at, instruction.opcode, pop(running), right);
    }
    }
}

static bool run_routine(sr_vm *vm, sr_routine routine, bool negated) {
    frame running = {.at = routine.start, .negated = negated};
    for (;; running.at++) {
        sr_instruction instruction = vm->program->code.items[running.at];
        const sr_opcode_facts *facts = sr_opcode_describe(instruction.opcode);
        if (facts->role == SR_ROLE_VALUE) {
            const char *value = run_value(vm, &running, instruction);
            running.stack[running.height++] = value;
        } else if (facts->role == SR_ROLE_TEST) {
            running.flag = run_test(vm, &running, instruction);
            if (vm->trace && instruction.opcode != SR_OP_LET) {
                trace_test(vm, &running);
            }
        } else if (facts->role == SR_ROLE_OUTPUT) {
            output(vm, running.at, instruction, facts->pops ? pop(&running) : NULL);
        } else if (instruction.opcode == SR_OP_RETURN) {
            return running.flag;
        } else if (instruction.opcode == SR_OP_NOT) {
            running.flag = !running.flag;
        } else if (running.flag == (instruction.opcode == SR_OP_JUMP_IF_TRUE)) {
            running.at = instruction.operand - 1;
        }
    }
}

bool sr_vm_run(sr_vm *vm, const sr_rule *rule) {
    vm->rule = rule;
    vm->effects.count = 0;
    vm->tested = NULL;
    bool fired = run_routine(vm, rule->routine, false);
    vm->evaluation->world->fired[rule - vm->program->rules.items] |= fired;
    return fired;
}
