/* What the name of a value stands for, in a rule or after -D. */
#ifndef SR_BYTECODE_NAMES_H
#define SR_BYTECODE_NAMES_H

#include <stdbool.h>

/* The folder of the file that the rule stands in. The compiler fills it in. */
#define SR_NAME_RULES_DIR "rules.dir"

#define SR_NAME_ENVIRONMENT_PREFIX "env."

/* The tests that read the facts SR_FACT_SKIPPED and SR_FACT_SOURCE_SKIPPED. They are written like values, but
   are conditions. */
#define SR_NAME_SKIPPED "target.skipped"
#define SR_NAME_SOURCE_SKIPPED "source.skipped"

typedef enum {
    SR_NAME_VARIABLE,        /* It is a CMake variable, as any name is that is none of the others. */
    SR_NAME_MARKED_VARIABLE, /* "var.NAME" is the CMake variable NAME, even if that is a reserved name. */
    SR_NAME_ENVIRONMENT,     /* "env.NAME" is an environment variable. */
    SR_NAME_BUILTIN,         /* It is a row of SR_BUILTINS. */
    SR_NAME_RESERVED         /* It is one of the names above, or only starts like the built-in values. */
} sr_name_kind;

sr_name_kind sr_name_classify(const char *name);

/* Returns the CMake variable that the name stands for, or NULL if it stands for something else. */
const char *sr_name_variable(const char *name);

#endif
