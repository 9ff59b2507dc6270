/* The instruction set. The machine has a stack of texts, where NULL is "unset", and one truth flag. */
#ifndef SR_BYTECODE_OPCODES_H
#define SR_BYTECODE_OPCODES_H

#include <stdint.h>

/* What an instruction's operand indexes or is. */
typedef enum {
    SR_TAKES_NOTHING,
    SR_TAKES_TEXT,
    SR_TAKES_BUILTIN,
    SR_TAKES_QUERY,
    SR_TAKES_FACT,
    SR_TAKES_ARGUMENT,
    SR_TAKES_LET,
    SR_TAKES_ADDRESS,
    SR_TAKES_SEVERITY
} sr_operand_use;

/* A value pushes a text, a test sets the flag, and an output is handed to whoever runs the rule. */
typedef enum { SR_ROLE_VALUE, SR_ROLE_TEST, SR_ROLE_CONTROL, SR_ROLE_OUTPUT } sr_role;

/* clang-format off */
#define SR_OPCODES(X) \
    /* name          operand   role     pops   effect */ \
    X(TEXT,          TEXT,     VALUE,   0)  /* Push the text. */ \
    X(VARIABLE,      TEXT,     VALUE,   0)  /* Push the CMake variable of that name. */ \
    X(BARE_VARIABLE, TEXT,     VALUE,   0)  /* The same, but if it is unset, ask whether quotes are missing. */ \
    X(ENVIRONMENT,   TEXT,     VALUE,   0)  /* Push the environment variable that "env.NAME" names. */ \
    X(BUILTIN,       BUILTIN,  VALUE,   0)  /* Push `lang`, `target.name` or another built-in value. */ \
    X(APPEND,        NOTHING,  VALUE,   2)  /* Push A followed by B, where unset is empty. */ \
    X(ALWAYS,        NOTHING,  TEST,    0)  /* True. */ \
    X(IS_TRUE,       NOTHING,  TEST,    1)  /* A is true for CMake. */ \
    X(IS_SET,        NOTHING,  TEST,    1)  /* A is set. */ \
    X(EQUAL,         NOTHING,  TEST,    2)  /* A and B are set, and the same text. */ \
    X(UNEQUAL,       NOTHING,  TEST,    2)  /* The opposite. */ \
    X(LESS,          NOTHING,  TEST,    2)  /* A and B are set, and version A is below B. */ \
    X(LESS_EQUAL,    NOTHING,  TEST,    2)  /* ...below or equal. */ \
    X(GREATER,       NOTHING,  TEST,    2)  /* ...above. */ \
    X(GREATER_EQUAL, NOTHING,  TEST,    2)  /* ...above or equal. */ \
    X(LIKE,          NOTHING,  TEST,    2)  /* A matches the glob B. */ \
    X(MATCHES,       NOTHING,  TEST,    2)  /* A matches the regular expression B. */ \
    X(IN,            NOTHING,  TEST,    2)  /* A is in the list B. */ \
    X(REACHES,       QUERY,    TEST,    0)  /* The target reaches a target, library or flag. */ \
    X(USES,          FACT,     TEST,    0)  /* The fact holds of the target. */ \
    X(PROGRAM_USES,  FACT,     TEST,    0)  /* The fact holds of it, or of a selected target that links it. */ \
    X(HAS_ARGUMENT,  ARGUMENT, TEST,    0)  /* The step has chosen the argument, or a variant of it. */ \
    X(HAS_VALUE,     ARGUMENT, TEST,    1)  /* The same, for the option with the value A. */ \
    X(LET,           LET,      TEST,    0)  /* The named condition holds. It runs once for each step. */ \
    X(NOT,           NOTHING,  CONTROL, 0)  /* Invert the flag. */ \
    X(JUMP_IF_FALSE, ADDRESS,  CONTROL, 0)  /* Go forward if the flag is false. */ \
    X(JUMP_IF_TRUE,  ADDRESS,  CONTROL, 0)  /* Go forward if the flag is true. */ \
    X(RETURN,        NOTHING,  CONTROL, 0)  /* End the routine. The flag is its result. */ \
    X(GIVE,          ARGUMENT, OUTPUT,  0)  /* Give, or drop, the argument. */ \
    X(GIVE_VALUE,    ARGUMENT, OUTPUT,  1)  /* Give the option with the value A. */ \
    X(REQUIRE,       NOTHING,  OUTPUT,  1)  /* Require the component A. */ \
    X(ESTABLISH,     FACT,     OUTPUT,  0)  /* Say the fact of the target. */ \
    X(SAY,           SEVERITY, OUTPUT,  1)  /* Give the message A. */

typedef enum {
#define SR_OPCODE_CONSTANT(name, operand, role, pops) SR_OP_##name,
    SR_OPCODES(SR_OPCODE_CONSTANT)
#undef SR_OPCODE_CONSTANT
    SR_OPCODE_COUNT
} sr_opcode;

#define SR_BUILTINS(X) \
    X(LANG, "lang") \
    X(STEP, "step") \
    X(TARGET_NAME, "target.name") \
    X(TARGET_TYPE, "target.type") \
    X(TARGET_DIR, "target.dir") \
    /* -D can set those from here on. */ \
    X(CONFIG, "config") \
    X(COMPILER_ID, "compiler.id") \
    X(COMPILER_VERSION, "compiler.version") \
    X(COMPILER_PATH, "compiler.path") \
    X(SCOREP_VERSION, "scorep.version") \
    X(SCOREP_COMPONENTS, "scorep.components") \
    X(SCOREP_PREFIX, "scorep.prefix") \
    X(SCOREP_APPLYING, "scorep.applying")

typedef enum {
#define SR_BUILTIN_CONSTANT(name, spelling) SR_BUILTIN_##name,
    SR_BUILTINS(SR_BUILTIN_CONSTANT)
#undef SR_BUILTIN_CONSTANT
    SR_BUILTIN_COUNT
} sr_builtin;
/* clang-format on */

/* No instruction needs more texts on the stack: two operands, and a piece being appended. */
enum { SR_STACK_SIZE = 3 };

typedef struct {
    sr_opcode opcode;
    uint32_t operand;
} sr_instruction;

typedef struct {
    const char *name;
    sr_operand_use takes;
    sr_role role;
    uint8_t pops;
} sr_opcode_facts;

const sr_opcode_facts *sr_opcode_describe(sr_opcode opcode);

const char *sr_builtin_name(sr_builtin builtin);

/* SR_BUILTIN_COUNT for any other name. */
sr_builtin sr_builtin_find(const char *name);

#endif
