/* The instruction set. The machine has a stack of texts, where NULL is "unset", and one truth flag. */
#ifndef SR_BYTECODE_OPCODES_H
#define SR_BYTECODE_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

/* What an instruction's operand indexes or is. */
typedef enum {
    SR_TAKES_NOTHING,
    SR_TAKES_TEXT,
    SR_TAKES_BUILTIN,
    SR_TAKES_QUERY,
    SR_TAKES_FACT,
    SR_TAKES_SETTING,
    SR_TAKES_LET,
    SR_TAKES_ADDRESS,
    SR_TAKES_STRENGTH,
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
    X(UNDER,         NOTHING,  TEST,    2)  /* The path A is the folder B, or lies below it. */ \
    X(REACHES,       QUERY,    TEST,    0)  /* The target reaches a target, library, flag, symbol or word. */ \
    X(USES,          FACT,     TEST,    0)  /* The fact holds of the target. */ \
    X(PROGRAM_USES,  FACT,     TEST,    0)  /* The fact holds of it, or of a selected target that links it. */ \
    X(HAS_ARGUMENT,  SETTING,  TEST,    0)  /* The step has chosen the argument, or a variant of it. */ \
    X(HAS_VALUE,     SETTING,  TEST,    1)  /* The same, for the option with the value A. */ \
    X(LET,           LET,      TEST,    0)  /* The named condition holds. It runs once for each step. */ \
    X(ANY_LANG,      ADDRESS,  CONTROL, 0)  /* Run the code up to the address for each language, until true. */ \
    X(NOT,           NOTHING,  CONTROL, 0)  /* Invert the flag. */ \
    X(JUMP_IF_FALSE, ADDRESS,  CONTROL, 0)  /* Go forward if the flag is false. */ \
    X(JUMP_IF_TRUE,  ADDRESS,  CONTROL, 0)  /* Go forward if the flag is true. */ \
    X(RETURN,        NOTHING,  CONTROL, 0)  /* End the routine or an ANY_LANG. The flag is its result. */ \
    X(GIVE,          SETTING,  OUTPUT,  0)  /* Vote for the setting. */ \
    X(GIVE_VALUE,    SETTING,  OUTPUT,  1)  /* Vote for the setting's key with the value A. */ \
    X(REQUIRE,       NOTHING,  OUTPUT,  1)  /* Require the component A. */ \
    X(ESTABLISH,     FACT,     OUTPUT,  0)  /* Say the fact of the target. */ \
    X(AVOID,         STRENGTH, OUTPUT,  1)  /* Avoid the installation for the reason A. */ \
    X(SAY,           SEVERITY, OUTPUT,  1)  /* Give the message A. */

typedef enum {
#define SR_OPCODE_CONSTANT(name, operand, role, pops) SR_OP_##name,
    SR_OPCODES(SR_OPCODE_CONSTANT)
#undef SR_OPCODE_CONSTANT
    SR_OPCODE_COUNT
} sr_opcode;

/* The values that rules can read besides variables. One "varies" if two steps of the same language and kind
   can differ in it. A kind is either the compiles or the links of one type of target. The VM remembers that a
   rule is false until it reads such a value, so a wrong `false` in that column gives wrong plans. One is
   "definable" if -D can set it. */
#define SR_BUILTINS(X) \
    /* name              spelling             varies definable */ \
    X(LANG,              "lang",              false, false) \
    X(STEP,              "step",              false, false) \
    X(TARGET_NAME,       "target.name",       true,  false) \
    X(TARGET_TYPE,       "target.type",       false, false) \
    X(TARGET_DIR,        "target.dir",        true,  false) \
    X(TARGET_EXTERNAL,   "target.external",   true,  false) \
    X(TARGET_BUILT,      "target.built",      true,  false) \
    X(TARGET_TOOL,       "target.tool",       true,  false) \
    X(SOURCE_PATH,       "source.path",       true,  false) \
    X(CONFIG,            "config",            false, true) \
    X(COMPILER_ID,       "compiler.id",       false, true) \
    X(COMPILER_VERSION,  "compiler.version",  false, true) \
    X(COMPILER_PATH,     "compiler.path",     false, true) \
    X(COMPILER_NAME,     "compiler.name",     false, true) \
    X(SCOREP_VERSION,    "scorep.version",    false, true) \
    X(SCOREP_COMPONENTS, "scorep.components", false, true) \
    X(SCOREP_PREFIX,     "scorep.prefix",     false, true) \
    X(SCOREP_LIBDIR,     "scorep.libdir",     false, true) \
    X(SCOREP_APPLYING,   "scorep.applying",   false, true)

typedef enum {
#define SR_BUILTIN_CONSTANT(name, spelling, varies, definable) SR_BUILTIN_##name,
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

/* An opcode's row of SR_OPCODES. */
typedef struct {
    const char *name;
    sr_operand_use takes;
    sr_role role;
    uint8_t pops; /* How many texts it takes from the stack. */
} sr_opcode_description;

const sr_opcode_description *sr_opcode_describe(sr_opcode opcode);

/* Carries out one of the comparisons from EQUAL to UNDER. An unset text, which is NULL, is unequal to
   everything and passes no other comparison. It cannot do MATCHES of two set texts, for which the VM keeps
   the compiled expressions. */
bool sr_opcode_compare(sr_opcode opcode, const char *left, const char *right);

/* A built-in value's row of SR_BUILTINS. */
typedef struct {
    const char *name; /* As rules spell it. */
    bool varies, definable;
} sr_builtin_description;

const sr_builtin_description *sr_builtin_describe(sr_builtin builtin);

/* Returns the value's name as rules spell it. */
const char *sr_builtin_name(sr_builtin builtin);

/* Returns the built-in value of that name, or SR_BUILTIN_COUNT if there is none. */
sr_builtin sr_builtin_find(const char *name);

#endif
