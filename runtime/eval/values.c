#include "runtime/eval/values.h"

#include <string.h>

#include "lang/base/value.h"
#include "lang/regex/regex.h"

/* Compiled expressions are kept up to this total size, since rules can compute any number of them. */
enum { MOST_KEPT_REGEX_PARTS = 500000 };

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

static const char *record(sr_vm *vm, sr_reading reading) {
    if (vm->trace) {
        SR_PUSH(vm->trace->arena, vm->trace->pending, reading);
    }
    return reading.value;
}

const char *sr_values_variable(sr_vm *vm, uint32_t address, bool bare) {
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
    vm->varies |= variable->holder != NULL;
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

const char *sr_values_builtin(sr_vm *vm, sr_builtin builtin) {
    const char *value = builtin_value(vm, builtin);
    vm->varies |= builtin >= SR_BUILTIN_TARGET_NAME && builtin <= SR_BUILTIN_TARGET_DIR;
    return vm->trace ? record(vm, (sr_reading){sr_builtin_name(builtin), value, false, SR_NO_VERTEX}) : value;
}

const char *sr_values_environment(sr_vm *vm, const char *name) {
    return record(vm,
                  (sr_reading){name, sr_world_environment(vm->evaluation->world, name), false, SR_NO_VERTEX});
}

static bool matches(sr_vm *vm, uint32_t address, const char *text, const char *expression) {
    const sr_regex *regex = sr_map_get(&vm->regexes, expression);
    if (regex) {
        return sr_regex_matches(regex, text);
    }
    sr_arena temporary = {0};
    bool keep =
        vm->regex_parts < MOST_KEPT_REGEX_PARTS && !sr_regex_check(&temporary, expression, SR_REGEX_POSIX);
    sr_arena *arena = keep ? vm->evaluation->arena : &temporary;
    const char *problem = NULL;
    regex = sr_regex_compile(arena, expression, SR_REGEX_POSIX, &problem);
    if (!regex) {
        fault(vm, address, problem);
    } else if (keep) {
        sr_map_set(arena, &vm->regexes, expression, regex);
        vm->regex_parts += sr_regex_parts(regex);
    }
    bool result = regex && sr_regex_matches(regex, text);
    sr_arena_free(&temporary);
    return result;
}

bool sr_values_compare(sr_vm *vm, uint32_t address, const char *left, const char *right) {
    sr_opcode opcode = vm->program->code.items[address].opcode;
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

void sr_values_output(sr_vm *vm, uint32_t address, const char *text) {
    sr_instruction instruction = vm->program->code.items[address];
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
