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

/* The making of one set of libraries. */
typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const sr_preload *preload;
    sr_strings config; /* It is scorep-config, with the arguments that choose the adapters. */
    bool has_failed;   /* Then a warning has been given, and no more programs are run. */
} maker;

static sr_strings config_command(sr_arena *arena, const sr_preload *preload, const char *scorep_program,
                                 sr_strings arguments) {
    sr_strings command = {0};
    SR_PUSH(arena, command, sr_path_join(arena, sr_path_parent(arena, scorep_program), "scorep-config"));
    sr_strings_append(arena, &command, preload->first);
    sr_strings passed = sr_strings_matching(arena, arguments, preload->passes);
    sr_strings_sort_unique(&passed);
    sr_strings_append(arena, &command, passed);
    return command;
}

/* Returns a name that changes with the arguments, and when Score-P is installed anew in the same place. */
static const char *name_of_result(const maker *state) {
    sr_arena *arena = state->arena;
    struct stat program = {0};
    stat(state->config.items[0], &program);
    const char *identity =
        sr_text_format(arena, "%jd %s %s", (intmax_t)program.st_mtime, sr_quote_command(arena, state->config),
                       sr_strings_join(arena, state->preload->stubs, " "));
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(identity));
}

/* Returns what the command prints. That is "" if it fails, or if an earlier one has. */
static const char *output_of(maker *state, sr_strings words) {
    if (state->has_failed) {
        return "";
    }
    /* Under `exec`, the variable would bring Score-P into the compiler. */
    sr_command command = {.arguments = words, .timeout = TIMEOUT_SECONDS};
    SR_PUSH(state->arena, command.environment, "LD_PRELOAD");
    sr_outcome outcome = sr_process_run(state->arena, &command);
    if (outcome.problem) {
        state->has_failed = true;
        give_up(state->diagnostics,
                sr_text_format(state->arena, "%s %s\n%s", words.items[0], outcome.problem, outcome.errors));
        return "";
    }
    return outcome.output;
}

static const char *ask(maker *state, const char *question) {
    sr_strings words = {0};
    sr_strings_append(state->arena, &words, state->config);
    SR_PUSH(state->arena, words, question);
    return output_of(state, words);
}

/* Compiles the list of adapters and the stubs into one library, with Score-P's own compiler. Returns that and
   Score-P's libraries with spaces between them, or NULL after a warning. */
static const char *compile_libraries(maker *state, const char *folder) {
    sr_arena *arena = state->arena;
    sr_buffer code = {.arena = arena};
    sr_buffer_print(&code, "/* Written by scorep-rules. */\n%s\n", ask(state, "--adapter-init"));
    SR_EACH(name, state->preload->stubs) {
        sr_buffer_print(&code, "unsigned long %s(void) { return 0; }\n", *name);
    }
    const char *source = sr_path_join(arena, folder, "adapters.c");
    const char *library = sr_path_join(arena, folder, "adapters.so");
    if (!sr_file_make_directories(folder) || !sr_file_write(source, code.bytes, code.length)) {
        return give_up(state->diagnostics,
                       sr_text_format(arena, "cannot write %s: %s", source, sr_file_strerror(errno)));
    }
    const char *line =
        sr_text_format(arena, "%s -shared -fPIC -o %s %s -Wl,--no-as-needed %s %s", ask(state, "--cc"),
                       library, source, ask(state, "--ldflags"), ask(state, "--mgmt-libs"));
    output_of(state, sr_text_split(arena, line, " \n"));
    const char *libraries = sr_text_format(arena, "%s %s", library, ask(state, "--preload-libs"));
    if (state->has_failed) {
        return NULL;
    }
    return libraries;
}

const char *sr_preload_libraries(const sr_preload *preload, const char *scorep_program, sr_strings arguments,
                                 const char *folder, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    /* The loader splits its list at spaces and colons, and expands some words that start with "$". */
    if (strchr(folder, ':') || !sr_text_equal(sr_quote(arena, sr_quote_shell, folder), folder)) {
        return give_up(diagnostics,
                       "the path of the build directory has a space or another special character");
    }
    maker state = {.arena = arena,
                   .diagnostics = diagnostics,
                   .preload = preload,
                   .config = config_command(arena, preload, scorep_program, arguments)};
    folder = sr_path_join(arena, folder, name_of_result(&state));
    const char *answer_path = sr_path_join(arena, folder, "libraries");
    const char *answer = sr_file_read(arena, answer_path, LARGEST_ANSWER, NULL);
    if (!answer) {
        answer = compile_libraries(&state, folder);
        if (!answer) {
            return NULL;
        }
        sr_file_write(answer_path, answer, strlen(answer));
    }
    sr_strings all = sr_text_split(arena, answer, " \n");
    sr_strings omitted = sr_strings_matching(arena, all, preload->omits);
    sr_strings libraries = {0};
    SR_EACH(library, all) {
        if (!sr_strings_have(omitted, *library)) {
            SR_PUSH(arena, libraries, *library);
        }
    }
    return sr_strings_join(arena, libraries, ":");
}
