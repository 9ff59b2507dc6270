/* Score-P's plug-in and libraries work only with the compiler that they were built with, but a project and an
   installation seldom call that compiler by the same path. So the patterns of a component first lead to the
   compilers that the installation has recorded, and the project's compiler must fit one of them in one of two
   ways:

   1. Both run the same file, and nothing known about them differs. The file alone is not enough, since it may
      have been upgraded, or may wrap whichever compiler module is loaded, as Cray's `cc` does.
   2. They run different files of one family and major version. A pattern that starts with "=" forbids this.
      It is for wrappers, since two `mpicc` around the same gcc still link different MPI libraries.

   For example, take an installation that has recorded "/usr/bin/gcc (gnu 12.2.0)". /usr/bin/cc fits in the
   first way if it is a link to that file, and /opt/gcc-12.3/bin/gcc fits in the second. Neither /usr/bin/g++
   nor gcc 13 fits.

   A saved summary may come from another machine, and must give the same answer on all. So for it no file is
   looked at and no program is run, and a compiler fits unless what is written about the two differs. */
#include "runtime/scorep/built_with.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/scorep/ask.h"

/* A compiler that the installation was built with. */
typedef struct {
    sr_known_compiler compiler;
    bool needs_same_file; /* Its pattern started with "=". */
} recorded_compiler;

typedef SR_VECTOR(recorded_compiler) recorded_compilers;

/* Returns the version of any compiler with this id in one section of the summary, or NULL. */
static const char *version_in_section(sr_arena *arena, const sr_summary *summary, size_t section,
                                      const char *id) {
    SR_EACH(line, *summary) {
        if (line->section == section) {
            sr_known_compiler other = sr_compiler_parse(arena, line->value);
            if (other.version && sr_text_equal(other.id, id)) {
                return other.version;
            }
        }
    }
    return NULL;
}

/* Returns the compiler that a line of the summary names. Summaries give no version for a Fortran compiler, so
   it takes that of the same vendor's C compiler beside it. */
static sr_known_compiler compiler_in_line(sr_arena *arena, const sr_summary *summary,
                                          const sr_summary_line *line) {
    sr_known_compiler compiler = sr_compiler_parse(arena, line->value);
    if (compiler.id && !compiler.version) {
        compiler.version = version_in_section(arena, summary, line->section, compiler.id);
    }
    return compiler;
}

/* Returns the compiler that scorep-config prints for an option such as --cc. Its path is NULL if none. A
   saved summary has no program to ask, so the result is then a compiler of which nothing is known. */
static sr_known_compiler compiler_from_config(sr_arena *arena, const char *config_program,
                                              const char *option) {
    if (!config_program) {
        return (sr_known_compiler){.path = "one that its summary does not name"};
    }
    sr_outcome outcome = sr_ask_with_option(arena, config_program, option);
    if (outcome.problem) {
        return (sr_known_compiler){0};
    }
    return sr_compiler_parse(arena, sr_text_slice(arena, outcome.output, strcspn(outcome.output, "\n")));
}

/* Returns the compilers that the patterns lead to. scorep-config is asked only as long as no pattern has
   found a line of the summary, which tells more. */
static recorded_compilers follow_patterns(sr_arena *arena, sr_build_record record, sr_strings patterns) {
    recorded_compilers found = {0};
    bool found_a_line = false;
    SR_EACH(pattern, patterns) {
        recorded_compiler next = {0};
        const char *labels_or_option = *pattern;
        if (*labels_or_option == '=') {
            next.needs_same_file = true;
            labels_or_option++;
        }
        const sr_summary_line *line = sr_summary_find(arena, record.summary, labels_or_option);
        if (line) {
            found_a_line = true;
            next.compiler = compiler_in_line(arena, record.summary, line);
        } else if (sr_text_starts(labels_or_option, "--") && !found_a_line) {
            next.compiler = compiler_from_config(arena, record.config_program, labels_or_option);
        }
        if (next.compiler.path) {
            SR_PUSH(arena, found, next);
        }
    }
    return found;
}

/* Returns whether `wanted` fits the recorded compiler. What it learns about either is left in them. */
static bool fits(sr_arena *arena, const sr_compiler_tables *tables, sr_known_compiler *wanted,
                 recorded_compiler *recorded) {
    if (!recorded->needs_same_file) {
        sr_compiler_identify(arena, tables, &recorded->compiler);
        sr_compiler_identify(arena, tables, wanted);
    }
    if (sr_compiler_same_file(arena, wanted, &recorded->compiler)) {
        return !sr_compiler_differs(tables, wanted, &recorded->compiler);
    }
    return !recorded->needs_same_file && sr_compiler_same_release(tables, wanted, &recorded->compiler);
}

/* Returns whether `wanted` fits a compiler in a saved summary. Release 7 records only a name such as "mpicc",
   which then stands for any file of that name. */
static bool fits_as_written(const sr_compiler_tables *tables, const sr_known_compiler *wanted,
                            const recorded_compiler *recorded) {
    const char *path = recorded->compiler.path;
    bool same_file = sr_text_equal(wanted->path, path) || sr_text_equal(sr_path_name(wanted->path), path);
    if (recorded->needs_same_file && !same_file) {
        return false;
    }
    return !sr_compiler_differs(tables, wanted, &recorded->compiler);
}

const char *sr_built_with_mismatch(sr_arena *arena, const sr_compiler_tables *tables, sr_build_record record,
                                   sr_strings patterns, sr_known_compiler wanted) {
    recorded_compilers found = follow_patterns(arena, record, patterns);
    if (found.count == 0) {
        return "it was built without such a compiler";
    }
    SR_EACH(recorded, found) {
        if (record.config_program && fits(arena, tables, &wanted, recorded)) {
            return NULL;
        }
        if (!record.config_program && fits_as_written(tables, &wanted, recorded)) {
            return NULL;
        }
    }
    return sr_text_format(arena, "it was built with %s, not %s",
                          sr_compiler_describe(arena, &found.items[0].compiler),
                          sr_compiler_describe(arena, &wanted));
}
