#include "runtime/measure/preload.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "lang/support/map.h"
#include "runtime/system/process.h"
#include "runtime/system/quote.h"

enum { LARGEST_ANSWER = 1 << 20, TIMEOUT_SECONDS = 300 };

static const char *give_up(sr_diagnostics *diagnostics, const char *reason) {
    sr_diagnose(
        diagnostics, SR_WARNING,
        "a module will load only into a program that Score-P has linked, since nothing can be preloaded: %s",
        reason);
    return NULL;
}

/* Returns the command without its last two words, which are a name and a folder. */
static sr_command make_command(sr_arena *arena, const sr_preload *preload, const char *scorep_program,
                               sr_strings arguments) {
    /* The program would add the libraries that we have been started with. */
    sr_command command = {.timeout = TIMEOUT_SECONDS};
    SR_PUSH(arena, command.environment, "LD_PRELOAD");
    SR_PUSH(arena, command.arguments,
            sr_path_join(arena, sr_path_parent(arena, scorep_program), "scorep-preload-init"));
    SR_PUSH(arena, command.arguments, "--value-only");
    sr_strings_append(arena, &command.arguments, preload->first);
    sr_strings passed = sr_strings_matching(arena, arguments, preload->passes);
    sr_strings_sort_unique(&passed);
    sr_strings_append(arena, &command.arguments, passed);
    return command;
}

/* Returns a name that changes with the command, and when Score-P is installed anew in the same place. */
static const char *name_of_result(sr_arena *arena, const sr_command *command) {
    struct stat program = {0};
    stat(command->arguments.items[0], &program);
    const char *identity = sr_text_format(arena, "%jd %s", (intmax_t)program.st_mtime,
                                          sr_quote_command(arena, command->arguments));
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(identity));
}

static const char *compile_libraries(sr_command command, const char *folder, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    if (!sr_file_make_directories(folder)) {
        return give_up(diagnostics,
                       sr_text_format(arena, "cannot make %s: %s", folder, sr_file_strerror(errno)));
    }
    SR_PUSH(arena, command.arguments, "modules");
    SR_PUSH(arena, command.arguments, folder);
    sr_outcome outcome = sr_process_run(arena, &command);
    if (outcome.problem) {
        return give_up(diagnostics, sr_text_format(arena, "%s %s\n%s", command.arguments.items[0],
                                                   outcome.problem, outcome.errors));
    }
    return outcome.output;
}

const char *sr_preload_libraries(const sr_preload *preload, const char *scorep_program, sr_strings arguments,
                                 const char *folder, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    /* The loader splits its list at spaces and colons, and Score-P's script hands the folder to shells. */
    if (strchr(folder, ':') || !sr_text_equal(sr_quote(arena, sr_quote_shell, folder), folder)) {
        return give_up(diagnostics,
                       "the path of the build directory has a space or another special character");
    }
    sr_command command = make_command(arena, preload, scorep_program, arguments);
    folder = sr_path_join(arena, folder, name_of_result(arena, &command));
    const char *answer_path = sr_path_join(arena, folder, "libraries");
    const char *answer = sr_file_read(arena, answer_path, LARGEST_ANSWER, NULL);
    if (!answer) {
        answer = compile_libraries(command, folder, diagnostics);
        if (!answer) {
            return NULL;
        }
        sr_file_write(answer_path, answer, strlen(answer));
    }
    sr_strings all = sr_text_split(arena, answer, ":\n");
    sr_strings omitted = sr_strings_matching(arena, all, preload->omits);
    sr_strings libraries = {0};
    SR_EACH(library, all) {
        if (!sr_strings_have(omitted, *library)) {
            SR_PUSH(arena, libraries, *library);
        }
    }
    return sr_strings_join(arena, libraries, ":");
}
