#include "lang/bytecode/opcodes.h"

#include <string.h>

#include "lang/domain/value.h"
#include "lang/support/path.h"
#include "lang/support/text.h"

#define OPCODE_ROW(name, operand, role, pops) {#name, SR_TAKES_##operand, SR_ROLE_##role, pops},
#define BUILTIN_ROW(name, spelling, varies, definable) {spelling, varies, definable},

const sr_opcode_description *sr_opcode_describe(sr_opcode opcode) {
    static const sr_opcode_description table[] = {SR_OPCODES(OPCODE_ROW)};
    return &table[opcode];
}

const sr_builtin_description *sr_builtin_describe(sr_builtin builtin) {
    static const sr_builtin_description table[] = {SR_BUILTINS(BUILTIN_ROW)};
    return &table[builtin];
}

const char *sr_builtin_name(sr_builtin builtin) {
    return sr_builtin_describe(builtin)->name;
}

sr_builtin sr_builtin_find(const char *name) {
    sr_builtin builtin = 0;
    while (builtin < SR_BUILTIN_COUNT && strcmp(name, sr_builtin_name(builtin)) != 0) {
        builtin++;
    }
    return builtin;
}

bool sr_opcode_compare(sr_opcode opcode, const char *left, const char *right) {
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
    case SR_OP_UNDER: return sr_path_is_under(left, right);
    default: return sr_value_in_list(left, right);
    }
}
