#include "runtime/measure/preload.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "lang/support/map.h"
#include "runtime/scorep/ask.h"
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
static const char *name_of_result(sr_arena *arena, const sr_preload *preload, const sr_command *command) {
    struct stat program = {0};
    stat(command->arguments.items[0], &program);
    const char *identity = sr_text_format(arena, "%jd %s %s", (intmax_t)program.st_mtime,
                                          sr_quote_command(arena, command->arguments),
                                          sr_strings_join(arena, preload->stubs, " "));
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(identity));
}

/* Returns what the command prints, or NULL after a warning. */
static const char *output_of(const sr_command *command, sr_diagnostics *diagnostics) {
    sr_outcome outcome = sr_process_run(diagnostics->arena, command);
    if (outcome.problem) {
        return give_up(diagnostics,
                       sr_text_format(diagnostics->arena, "%s %s\n%s", command->arguments.items[0],
                                      outcome.problem, outcome.errors));
    }
    return outcome.output;
}

/* Compiles the stubs with Score-P's own compiler, and returns the library. `sibling` is any of Score-P's
   programs. Returns NULL after a warning. */
static const char *compile_stubs(sr_strings stubs, const char *sibling, const char *folder,
                                 sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_buffer code = {.arena = arena};
    sr_buffer_add(&code, "/* Written by scorep-rules. */\ntypedef unsigned long count;\n");
    SR_EACH(name, stubs) {
        sr_buffer_print(&code, "count %s(void) { return 0; }\n", *name);
    }
    const char *source = sr_path_join(arena, folder, "stubs.c");
    const char *library = sr_path_join(arena, folder, "stubs.so");
    if (!sr_file_write(source, code.bytes, code.length)) {
        return give_up(diagnostics,
                       sr_text_format(arena, "cannot write %s: %s", source, sr_file_strerror(errno)));
    }
    const char *config = sr_path_join(arena, sr_path_parent(arena, sibling), "scorep-config");
    const char *compiler = sr_ask_with_option(arena, config, "--cc").output;
    const char *line = sr_text_format(arena, "%s -shared -fPIC -o %s %s", compiler, library, source);
    if (!output_of(&(sr_command){.arguments = sr_text_split(arena, line, " \n"), .timeout = TIMEOUT_SECONDS},
                   diagnostics)) {
        return NULL;
    }
    return library;
}

/* Returns all libraries, divided by colons or line ends, or NULL after a warning. */
static const char *compile_libraries(const sr_preload *preload, sr_command command, const char *folder,
                                     sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    if (!sr_file_make_directories(folder)) {
        return give_up(diagnostics,
                       sr_text_format(arena, "cannot make %s: %s", folder, sr_file_strerror(errno)));
    }
    SR_PUSH(arena, command.arguments, "modules");
    SR_PUSH(arena, command.arguments, folder);
    const char *libraries = output_of(&command, diagnostics);
    if (!libraries) {
        return NULL;
    }
    const char *stubs = compile_stubs(preload->stubs, command.arguments.items[0], folder, diagnostics);
    if (!stubs) {
        return NULL;
    }
    return sr_text_format(arena, "%s:%s", libraries, stubs);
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
    folder = sr_path_join(arena, folder, name_of_result(arena, preload, &command));
    const char *answer_path = sr_path_join(arena, folder, "libraries");
    const char *answer = sr_file_read(arena, answer_path, LARGEST_ANSWER, NULL);
    if (!answer) {
        answer = compile_libraries(preload, command, folder, diagnostics);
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
