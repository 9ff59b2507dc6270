/* What the name of a value tells of its texts. */
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/linter.h"

typedef struct {
    const char *glob;
    sr_subject_kind kind;
    size_t version_parts;
} named_kind;

static const named_kind builtins[] = {
    {"config", SR_SUBJECT_BUILD_TYPE, 0},
    {"target.name", SR_SUBJECT_TARGET, 0},
    {"target.dir", SR_SUBJECT_FOLDER, 0},
    {"target.external", SR_SUBJECT_TRUTH, 0},
    {"target.built", SR_SUBJECT_TRUTH, 0},
    {"target.tool", SR_SUBJECT_TRUTH, 0},
    {"source.path", SR_SUBJECT_SOURCE, 0},
    {"compiler.id", SR_SUBJECT_COMPILER_ID, 0},
    {"compiler.name", SR_SUBJECT_FILE_NAME, 0},
    {"compiler.path", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"compiler.version", SR_SUBJECT_VERSION, 3},
    {"scorep.version", SR_SUBJECT_VERSION, 2},
    {"scorep.components", SR_SUBJECT_COMPONENTS, 0},
    {"scorep.prefix", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"scorep.libdir", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"scorep.applying", SR_SUBJECT_TRUTH, 0},
    {"env.*", SR_SUBJECT_ENVIRONMENT, 0},
};

/* CMake's own variables, and its conventions for others. The first that matches counts. */
static const named_kind variables[] = {
    {"CMAKE_BUILD_TYPE", SR_SUBJECT_BUILD_TYPE, 0},
    {"CMAKE_*_COMPILER_ID", SR_SUBJECT_COMPILER_ID, 0},
    {"CMAKE_*_COMPILER_VERSION", SR_SUBJECT_VERSION, 3},
    {"CMAKE_*_COMPILER", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"CMAKE_*SOURCE_DIR", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"CMAKE_*BINARY_DIR", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"PROJECT_SOURCE_DIR", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"PROJECT_BINARY_DIR", SR_SUBJECT_ABSOLUTE_PATH, 0},
    {"CMAKE_VERSION", SR_SUBJECT_VERSION, 3},
    {"CMAKE_*_FLAGS*", SR_SUBJECT_FLAGS, 0},
    {"CMAKE_CROSSCOMPILING", SR_SUBJECT_TRUTH, 0},
    {"UNIX", SR_SUBJECT_TRUTH, 0},
    {"APPLE", SR_SUBJECT_TRUTH, 0},
    {"LINUX", SR_SUBJECT_TRUTH, 0},
    {"WIN32", SR_SUBJECT_TRUTH, 0},
    {"BUILD_SHARED_LIBS", SR_SUBJECT_TRUTH, 0},
    {"BUILD_TESTING", SR_SUBJECT_TRUTH, 0},
    {"*_FOUND", SR_SUBJECT_TRUTH, 0},
    {"ENABLE_*", SR_SUBJECT_TRUTH, 0},
    {"*_ENABLE_*", SR_SUBJECT_TRUTH, 0},
    {"USE_*", SR_SUBJECT_TRUTH, 0},
    {"*_USE_*", SR_SUBJECT_TRUTH, 0},
    {"WITH_*", SR_SUBJECT_TRUTH, 0},
    {"*_WITH_*", SR_SUBJECT_TRUTH, 0},
};

/* Returns the name in NAME, ${NAME} or "${NAME}", and NULL for any other operand. */
static const char *sole_name(const sr_operand *operand) {
    if (operand->pieces.count != 1 || !operand->pieces.items[0].is_name) {
        return NULL;
    }
    return operand->pieces.items[0].word.text;
}

const char *sr_lint_outline(sr_arena *arena, const sr_operand *operand, const char *stand_in) {
    sr_buffer outline = {.arena = arena};
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            sr_buffer_add(&outline, stand_in);
        } else {
            sr_buffer_add(&outline, piece->word.text);
        }
    }
    return sr_buffer_text(&outline);
}

/* Gives the subject the kind of the first of `count` rows whose glob matches the name. */
static void look_up(sr_subject *subject, const char *name, const named_kind *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sr_text_like(name, rows[i].glob)) {
            subject->kind = rows[i].kind;
            subject->version_parts = rows[i].version_parts;
            return;
        }
    }
}

sr_subject sr_lint_subject(const sr_linter *linter, const sr_operand *operand) {
    const char *name = sole_name(operand);
    if (!name) {
        return (sr_subject){.name = sr_span_text(linter->arena, operand->span)};
    }
    sr_subject subject = {.name = name, .choices = sr_comparison_possible_values(name)};
    const char *variable = sr_name_variable(name);
    if (subject.choices) {
        subject.kind = SR_SUBJECT_CHOICE;
    } else if (!variable) {
        look_up(&subject, name, builtins, SR_COUNT(builtins));
    } else {
        /* The version of a declared package has dots. A project's own ABI_VERSION may be a plain number. */
        if (sr_text_ends(variable, "_VERSION") &&
            sr_strings_find(linter->compilation->program.known_variables, variable)) {
            subject.kind = SR_SUBJECT_VERSION;
        }
        look_up(&subject, variable, variables, SR_COUNT(variables));
    }
    return subject;
}
