#include "runtime/cmake/apply/own_scorep.h"

#include "lang/support/file.h"
#include "runtime/system/process.h"

enum { LARGEST_SCRIPT = 1 << 20 };

/* A wrapper compiler is named "scorep-" and the compiler's name. These programs have that form too. */
static const char other_programs[] = "scorep-config scorep-info scorep-backend-info scorep-score "
                                     "scorep-preload-init scorep-libwrap-init scorep-rules";

static bool is_instrumenter(sr_arena *arena, const char *path) {
    const char *name = sr_path_name(path);
    if (sr_text_starts(name, "scorep-")) {
        return !sr_strings_have(sr_text_split(arena, other_programs, " "), name);
    }
    return sr_text_equal(name, "scorep");
}

/* A script also names Score-P's folder, its module or its results. So a word counts only if it has a path to
   a `bin` folder or none at all, and only on a line that passes arguments on. */
static bool line_runs_instrumenter(sr_arena *arena, const char *line) {
    bool names_it = false;
    bool passes_arguments = false;
    sr_strings words = sr_text_split(arena, line, " \t\r\"'`;&|()=[],");
    SR_EACH(word, words) {
        if (**word == '#') {
            break;
        }
        bool is_program = sr_path_name(*word) == *word || sr_text_like(*word, "*bin/scorep*");
        names_it |= is_program && is_instrumenter(arena, *word);
        passes_arguments |= names_it && (sr_text_like(*word, "$[@*]") || sr_text_like(*word, "${[@*]*") ||
                                         sr_text_like(*word, "*argv*"));
    }
    return passes_arguments;
}

bool sr_own_scorep_is_in_script(sr_arena *arena, const char *text) {
    if (!sr_text_starts(text, "#!")) {
        return false;
    }
    sr_strings lines = sr_text_split(arena, sr_text_replace(arena, text, "\\\n", " "), "\n");
    SR_EACH(line, lines) {
        if (line_runs_instrumenter(arena, *line)) {
            return true;
        }
    }
    return false;
}

bool sr_own_scorep_is_run_by(sr_arena *arena, const char *program) {
    const char *found = sr_process_find(arena, program);
    const char *file = sr_path_resolve(arena, found ? found : program);
    if (!file) { /* It may be in the PATH of the build, though not in ours. */
        return sr_text_equal(sr_path_name(program), "scorep");
    }
    if (sr_file_is_special(file) || sr_file_is_directory(file)) {
        return false;
    }
    if (is_instrumenter(arena, program) || is_instrumenter(arena, file)) {
        return true;
    }
    const char *text = sr_file_read(arena, file, LARGEST_SCRIPT, NULL);
    return text && sr_own_scorep_is_in_script(arena, text);
}
