/* Any name that is nothing else is a CMake variable, and an unset one is simply false. These checks find the
   names that were hardly meant as one. They are made only of names that are neither declared nor set. */
#include <string.h>
#include <strings.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/linter.h"
#include "lang/domain/value.h"
#include "lang/domain/vocabulary.h"

/* Returns the built-in value that a name such as `Target.Name`, `file` or `source.name` stands for, or
   NULL. */
static const char *builtin_meant(sr_arena *arena, const char *name) {
    static const struct {
        const char *builtin, *other_names;
    } synonyms[] = {
        {"source.path",
         "source;src;file;filename;path;source.name;source.file;source.dir;file.name;file.path"},
        {"target.name", "target;name;target_name"},
        {"target.dir", "dir;directory;folder;target_dir"},
        {"target.type", "type;target_type"},
        {"compiler.id", "compiler;compiler_id"},
        {"compiler.version", "compiler_version"},
        {"scorep.version", "scorep_version"},
        {"lang", "language"},
        {"config", "configuration;build_type;build.type"},
    };
    sr_strings builtins = {0};
    for (sr_builtin builtin = 0; builtin < SR_BUILTIN_COUNT; builtin++) {
        SR_PUSH(arena, builtins, sr_builtin_name(builtin));
    }
    const char *nearest = sr_suggest_nearest(name, builtins);
    for (size_t i = 0; i < SR_COUNT(synonyms); i++) {
        if (sr_value_in_list(name, synonyms[i].other_names)) {
            return synonyms[i].builtin;
        }
    }
    if (nearest && (strchr(name, '.') || strcasecmp(name, nearest) == 0)) {
        return nearest;
    }
    return NULL;
}

/* Returns the name of the environment variable that `ENV.HOME` or `HOME` stands for, or NULL. */
static const char *environment_meant(sr_arena *arena, const char *name) {
    size_t prefix_length = strlen(SR_NAME_ENVIRONMENT_PREFIX);
    if (strncasecmp(name, SR_NAME_ENVIRONMENT_PREFIX, prefix_length) == 0) {
        return name + prefix_length;
    }
    sr_strings common = sr_text_split(
        arena, "HOME USER PATH PWD HOSTNAME LD_LIBRARY_PATH LOADEDMODULES CC CXXFLAGS CFLAGS OMP_NUM_THREADS",
        " ");
    if (sr_strings_have(common, name) || sr_text_starts(name, "SLURM_")) {
        return name;
    }
    return NULL;
}

/* Returns the test that a word such as `mpi`, `Fortran` or `Debug` stands for when it is alone, or NULL. */
static const char *test_meant(sr_linter *linter, const char *word) {
    static const char *const choices[] = {"lang", "step", "target.type"};
    sr_arena *arena = linter->arena;
    /* CMake sets MSVC, and projects have options of the other names. */
    if (strlen(word) <= 2 || sr_value_in_list(word, "MSVC") || strcmp(word, "CUDA") == 0 ||
        strcmp(word, "HIP") == 0) {
        return NULL;
    }
    if (sr_map_find(&linter->said_facts, word)) {
        return sr_text_format(arena, "uses %s", word);
    }
    for (size_t i = 0; i < SR_COUNT(choices); i++) {
        if (sr_strings_have(sr_text_split(arena, sr_comparison_possible_values(choices[i]), ";"), word)) {
            return sr_text_format(arena, "%s == \"%s\"", choices[i], word);
        }
    }
    if (sr_strings_have(sr_vocabulary_build_types(), word)) {
        return sr_text_format(arena, "config == \"%s\"", word);
    }
    if (sr_strings_have(sr_vocabulary_compiler_ids(), word)) {
        return sr_text_format(arena, "compiler.id == \"%s\"", word);
    }
    if (strcmp(word, "all") == 0 || strcmp(word, "any") == 0 || strcmp(word, "default") == 0) {
        return "always";
    }
    return NULL;
}

bool sr_lint_lookalike(sr_linter *linter, sr_lexeme name, bool stands_alone) {
    const char *meant = environment_meant(linter->arena, name.text);
    if (meant) {
        meant = sr_text_format(linter->arena, SR_NAME_ENVIRONMENT_PREFIX "%s", meant);
    } else if (!stands_alone || strchr(name.text, '.')) {
        meant = builtin_meant(linter->arena, name.text);
    } else {
        meant = test_meant(linter, name.text);
    }
    if (meant) {
        return sr_warn(
            linter->diagnostics, SR_WARN_UNKNOWN_VARIABLE, name.span,
            "'%s' is read as a CMake variable; did you mean '%s'? If not, add 'declare variable %s'",
            name.text, meant, name.text);
    }
    if (strchr(name.text, '.')) {
        return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_VARIABLE, name.span,
                       "'%s' is no built-in value, and is read as a CMake variable; if it is one, write "
                       "'var.%s'",
                       name.text, name.text);
    }
    return false;
}
