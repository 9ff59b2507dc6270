#include "lang/bytecode/names.h"

#include <string.h>

#include "lang/bytecode/opcodes.h"
#include "lang/support/text.h"

sr_name_kind sr_name_classify(const char *name) {
    /* All names with these starts are kept from CMake variables, so that a misspelt built-in value is an
       error, and a new one changes no rule's meaning. */
    static const char *const reserved_prefixes[] = {"target.", "compiler.", "scorep.", "rules."};
    if (sr_builtin_find(name) != SR_BUILTIN_COUNT) {
        return SR_NAME_BUILTIN;
    }
    if (sr_text_starts(name, SR_NAME_ENVIRONMENT_PREFIX)) {
        return SR_NAME_ENVIRONMENT;
    }
    if (sr_text_starts(name, "var.")) {
        return SR_NAME_MARKED_VARIABLE;
    }
    /* Stored rules may read variables that start with "source.", so that start is not among them. */
    if (strcmp(name, SR_NAME_SOURCE_SKIPPED) == 0) {
        return SR_NAME_RESERVED;
    }
    for (size_t i = 0; i < SR_COUNT(reserved_prefixes); i++) {
        if (sr_text_starts(name, reserved_prefixes[i])) {
            return SR_NAME_RESERVED;
        }
    }
    return SR_NAME_VARIABLE;
}

const char *sr_name_variable(const char *name) {
    switch (sr_name_classify(name)) {
    case SR_NAME_VARIABLE: return name;
    case SR_NAME_MARKED_VARIABLE: return name + strlen("var.");
    default: return NULL;
    }
}
