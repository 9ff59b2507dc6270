#include "runtime/launch/link.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/launch/advice.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/depfile.h"
#include "runtime/launch/nvcc.h"
#include "runtime/system/quote.h"

static bool is_file(const char *word, const char *suffix) {
    return word[0] != '-' && sr_text_ends(word, suffix) && sr_file_exists(word);
}

static bool is_object(sr_strings words, size_t index) {
    bool is_output = index > 0 && sr_text_equal(words.items[index - 1], "-o");
    return !is_output && is_file(words.items[index], ".o");
}

/* Whether an archive that follows `word` may mean something else when it comes first. */
static bool fixes_order(const char *word) {
    return sr_text_starts(word, "-l") || sr_text_equal(word, "-Xlinker") || sr_text_ends(word, ".so") ||
           strstr(word, ".so.") ||
           (word[0] == '-' &&
            (strstr(word, "whole-archive") || strstr(word, "-(") || strstr(word, "start-group")));
}

/* A thin archive names its members relative to itself, so it cannot be reached through a link. */
static bool is_thin(const char *archive) {
    char magic[8] = "";
    FILE *file = fopen(archive, "r");
    bool thin = file && fgets(magic, sizeof magic, file) && sr_text_equal(magic, "!<thin>");
    if (file) {
        fclose(file);
    }
    return thin;
}

/* Makes the archive at `index` a -l flag for a link in the command's folder. */
static bool pin_archive(sr_launch *launch, const char *folder, size_t index) {
    sr_arena *arena = launch->arena;
    const char *archive = launch->words.items[index];
    if (is_thin(archive)) {
        launch->words.items[index] = sr_nvcc_linker_flag(launch, archive);
        return true;
    }
    const char *file = sr_path_name(archive);
    const char *name = sr_text_format(arena, "%zu-%.*s", index, (int)(strlen(file) - strlen(".a")), file);
    launch->words.items[index] = sr_text_format(arena, "-l%s", name);
    return sr_launch_link_to(launch, archive, sr_text_format(arena, "%s/lib%s.a", folder, name));
}

/* Adds a -L flag for the folder. nvcc and nvcc_wrapper need a plain path for it, since they split one at
   spaces, and nvcc hands it to a shell of its own. Reports and returns false on failure. */
static bool search_folder(sr_launch *launch, const char *folder) {
    if (sr_launch_runs_nvcc(launch)) {
        folder = sr_alias_for_scorep(launch, folder);
    }
    if (folder) {
        SR_PUSH(launch->arena, launch->words, sr_text_format(launch->arena, "-L%s", folder));
    }
    return folder != NULL;
}

bool sr_link_keep_order(sr_launch *launch) {
    const char *folder = NULL;
    bool fixed = false;
    for (size_t i = 0; i < launch->words.count; i++) {
        const char *word = launch->words.items[i];
        if (fixed && is_file(word, ".a")) {
            if (!folder) {
                folder = sr_launch_folder(launch);
            }
            if (!folder || !pin_archive(launch, folder, i)) {
                return false;
            }
        }
        fixed = fixed || fixes_order(word);
    }
    return !folder || search_folder(launch, folder);
}

static bool make_archive(const sr_launch *launch, const char *archive, const char *members) {
    const char *list = sr_text_format(launch->arena, "%s.list", archive);
    const char *command[] = {"ar", "qcs", archive, sr_text_format(launch->arena, "@%s", list)};
    unlink(archive);
    if (!sr_launch_write(launch, list, members)) {
        return false;
    }
    if (sr_launch_wait(sr_launch_start(launch, (sr_strings){command, SR_COUNT(command), 0})) != 0) {
        return sr_fail(launch->diagnostics, "cannot collect the objects in %s", archive);
    }
    return true;
}

/* Shortens the command by putting all objects but the first into an archive that is linked whole.
   Score-P would not look into a response file, and links plainly if it sees no object. */
static bool bundle_objects(sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char *folder = sr_launch_folder(launch);
    if (!folder) {
        return false;
    }
    const char *archive = sr_path_join(arena, folder, "objects.a");
    sr_buffer members = {.arena = arena};
    sr_strings rest = {0};
    size_t objects = 0;
    for (size_t i = 0; i < launch->words.count; i++) {
        if (!is_object(launch->words, i) || ++objects == 1) {
            SR_PUSH(arena, rest, launch->words.items[i]);
            continue;
        }
        sr_buffer_print(&members, "%s\n", sr_quote(arena, sr_quote_shell, launch->words.items[i]));
        if (objects == 2) {
            SR_PUSH(arena, rest, sr_nvcc_linker_flag(launch, "--whole-archive"));
            SR_PUSH(arena, rest, archive);
            SR_PUSH(arena, rest, sr_nvcc_linker_flag(launch, "--no-whole-archive"));
        }
    }
    launch->words = rest;
    return objects < 2 || make_archive(launch, archive, sr_buffer_text(&members));
}

/* From 3.27 on, CMake asks the linker for a depfile, which names the objects that Score-P
   made and deleted. */
static const char *find_depfile(const sr_launch *launch) {
    static const char option[] = "--dependency-file";
    SR_EACH(word, launch->words) {
        const char *at = strstr(*word, option);
        if (at && at[strlen(option)]) {
            return at + strlen(option) + 1;
        }
    }
    return NULL;
}

/* Rewrites the linker's depfile without the files that are gone. Reports and returns false on failure. */
static bool mend_depfile(const sr_launch *launch, const char *path) {
    sr_depfile rule = sr_depfile_read(launch->arena, path);
    SR_EACH(file, rule.files) {
        *file = sr_alias_for_depfile(launch, *file);
    }
    return !rule.targets || sr_launch_write(launch, path, sr_depfile_format(launch->arena, &rule));
}

int sr_launch_link(sr_launch *launch) {
    if (sr_launch_is_too_long(launch->words) && !bundle_objects(launch)) {
        return SR_LAUNCH_FAILED;
    }
    if (!sr_link_keep_order(launch)) {
        return SR_LAUNCH_FAILED;
    }
    sr_nvcc_adapt_link(launch);
    const char *depfile = find_depfile(launch);
    bool may_advise = sr_launch_may_advise_on_link(launch);
    if (!depfile && !may_advise) {
        return sr_launch_become(launch, sr_launch_through_scorep(launch));
    }
    int status = sr_launch_wait(sr_launch_start(launch, sr_launch_through_scorep(launch)));
    if (may_advise && status != 0 && status < SR_LAUNCH_SIGNALLED && launch->diagnostics->errors == 0) {
        sr_launch_advise_on_link(launch);
    }
    if (depfile && !mend_depfile(launch, depfile) && status == 0) {
        return SR_LAUNCH_FAILED;
    }
    return status;
}
