#include "runtime/launch/command.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "lang/support/map.h"
#include "runtime/launch/header_words.h"
#include "runtime/launch/value.h"
#include "runtime/system/quote.h"

/* Linux takes 128 KiB in one argument. The rest is left for what Score-P adds. */
enum { LONGEST_COMMAND = 96 << 10, LARGEST_RESPONSE_FILE = 256 << 20 };

static bool add_response_file(sr_arena *arena, const char *path, sr_strings *words) {
    const char *text = sr_file_read(arena, path, LARGEST_RESPONSE_FILE, NULL);
    if (text) {
        sr_quote_split(arena, text, words);
    }
    return text != NULL;
}

sr_strings sr_launch_expand(sr_arena *arena, sr_strings words) {
    sr_strings expanded = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool for_nvcc = sr_text_equal(word, "--options-file") && i + 1 < words.count;
        if (for_nvcc && add_response_file(arena, words.items[i + 1], &expanded)) {
            i++;
        } else if (word[0] != '@' || !add_response_file(arena, word + 1, &expanded)) {
            SR_PUSH(arena, expanded, word);
        }
    }
    return expanded;
}

sr_strings sr_launch_words_from(sr_strings words, size_t first) {
    return (sr_strings){.items = words.items + first, .count = words.count - first};
}

const char *sr_launch_build_directory(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char *own = sr_path_parent(arena, sr_path_parent(arena, launch->home));
    if (sr_stored_plan_is_for(arena, launch->plan, own)) {
        return sr_table_word(arena, launch->plan, SR_PLAN_KEY_BUILD);
    }
    return own;
}

bool sr_launch_is_too_long(sr_strings words) {
    size_t length = 0;
    SR_EACH(word, words) {
        length += strlen(*word) + 1;
    }
    return length > LONGEST_COMMAND;
}

const char *sr_launch_word_after(const sr_launch *launch, const char *option) {
    for (size_t i = launch->words.count; i > 1; i--) {
        if (sr_text_equal(launch->words.items[i - 2], option)) {
            return launch->words.items[i - 1];
        }
    }
    return NULL;
}

const char **sr_launch_find_source(sr_launch *launch) {
    for (size_t i = launch->words.count; i > 0; i--) {
        if (sr_text_equal(launch->words.items[i - 1], launch->source)) {
            return &launch->words.items[i - 1];
        }
    }
    return NULL;
}

bool sr_launch_precompiles_header(const sr_launch *launch) {
    const char *language = sr_launch_word_after(launch, "-x");
    if (language && sr_text_ends(language, "-header")) {
        return true;
    }
    const char *output = sr_launch_word_after(launch, "-o");
    return output &&
           (sr_text_ends(output, ".gch") || sr_text_ends(output, ".pch") || sr_text_ends(output, ".pchi"));
}

bool sr_launch_runs_nvcc(const sr_launch *launch) {
    return sr_text_starts(sr_path_name(launch->compiler), "nvcc");
}

bool sr_launch_is_preprocessed_first(const sr_launch *launch) {
    return !sr_launch_runs_nvcc(launch) && !sr_text_starts(sr_path_name(launch->compiler), "hip") &&
           !sr_strings_have(launch->step.arguments, "--nopreprocess");
}

static bool check_written(const sr_launch *launch, bool written, const char *path) {
    return written || sr_fail(launch->diagnostics, "cannot write %s: %s", path, strerror(errno));
}

const char *sr_launch_folder(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char *output = sr_launch_word_after(launch, "-o");
    if (!output) {
        output = sr_strings_join(arena, launch->words, " ");
    }
    const char *owner = sr_text_format(arena, "%s/%s", sr_path_resolve(arena, "."), output);
    const char *folder = sr_text_format(arena, "%s/work/%016" PRIx64, launch->home, sr_map_hash(owner));
    if (!check_written(launch, sr_file_make_directories(folder), folder)) {
        return NULL;
    }
    return folder;
}

bool sr_launch_write(const sr_launch *launch, const char *path, const char *text) {
    unlink(path); /* It may be a link to one of the project's files. */
    FILE *file = fopen(path, "wx");
    bool written = file && fputs(text, file) >= 0;
    return check_written(launch, file && fclose(file) == 0 && written, path);
}

bool sr_launch_link_to(const sr_launch *launch, const char *file, const char *link) {
    const char *absolute = sr_path_resolve(launch->arena, file);
    unlink(link);
    return check_written(launch, absolute && symlink(absolute, link) == 0, link);
}

static bool is_one_word_for_shell(const char *text) {
    return !strchr(text, ' ') && !sr_launch_find_special(text);
}

bool sr_launch_name_compiler(sr_launch *launch) {
    if (is_one_word_for_shell(launch->compiler)) {
        return true;
    }
    const char *folder = sr_path_parent(launch->arena, launch->compiler);
    const char *name = sr_path_name(launch->compiler);
    const char *path = getenv("PATH");
    if (!path || strchr(folder, ':') || !is_one_word_for_shell(name)) {
        return sr_fail(launch->diagnostics,
                       "Score-P's shell would misread the path of the compiler '%s'\n"
                       "configure with a link to it that has a plain path",
                       launch->compiler);
    }
    setenv("PATH", sr_text_format(launch->arena, "%s:%s", folder, path), 1);
    launch->compiler = name;
    return true;
}

/* Score-P hands the macro "NAME=VALUE" to a shell with NAME bare and VALUE in double quotes, escaping only
   those. */
static bool is_fragile_macro(sr_arena *arena, const char *macro) {
    size_t length = strcspn(macro, "=");
    const char *value = macro + length;
    return !is_one_word_for_shell(sr_text_slice(arena, macro, length)) || strpbrk(value, "$`") ||
           strstr(value, "\\\\") || strstr(value, "\\\"") || sr_text_ends(value, "\\");
}

sr_strings sr_launch_through_scorep(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    sr_strings words = {0};
    sr_strings_append(arena, &words, launch->words);
    sr_strings_append(arena, &words, launch->step.flags);
    words = sr_header_words_protect(arena, words);
    sr_strings command = {0};
    sr_strings_append(arena, &command, launch->front);
    SR_PUSH(arena, command, launch->step.scorep_program);
    sr_strings_append(arena, &command, launch->step.arguments);
    SR_PUSH(arena, command, launch->compiler);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (sr_text_equal(word, "-D") && i + 1 < words.count) { /* Score-P joins the two as well. */
            word = sr_text_format(arena, "-D%s", words.items[++i]);
        }
        /* The long spelling is just a flag to Score-P, and flags it escapes in full. */
        if (sr_text_starts(word, "-D") && is_fragile_macro(arena, word + 2)) {
            word = sr_text_format(arena, "--define-macro=%s", word + 2);
        }
        SR_PUSH(arena, command, word);
    }
    return command;
}

/* Returns the command as exec wants it, with a NULL after the last word. */
static char *const *terminated(sr_arena *arena, sr_strings command) {
    char **words = SR_NEW_ARRAY(arena, char *, command.count + 1);
    return memcpy(words, command.items, command.count * sizeof *words);
}

static void report_not_started(const sr_launch *launch, const char *program, int reason) {
    sr_fail(launch->diagnostics, "cannot run %s: %s", program, strerror(reason));
}

pid_t sr_launch_start(const sr_launch *launch, sr_strings command) {
    char *const *words = terminated(launch->arena, command);
    pid_t child = -1;
    int failure = posix_spawnp(&child, words[0], NULL, NULL, words, environ);
    if (failure) {
        report_not_started(launch, words[0], failure);
        return -1;
    }
    return child;
}

int sr_launch_wait(pid_t child) {
    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        return SR_LAUNCH_FAILED;
    }
    if (WIFSIGNALED(status)) {
        return SR_LAUNCH_SIGNALLED + WTERMSIG(status);
    }
    return WEXITSTATUS(status);
}

int sr_launch_become(const sr_launch *launch, sr_strings command) {
    char *const *words = terminated(launch->arena, command);
    execvp(words[0], words);
    report_not_started(launch, words[0], errno);
    return SR_LAUNCH_FAILED;
}

void sr_launch_print_errors(const sr_launch *launch) {
    SR_EACH(diagnostic, launch->diagnostics->list) {
        fprintf(stderr, "scorep-rules: error: %s\n",
                sr_quote(launch->arena, sr_quote_terminal, diagnostic->message));
    }
}
