#include "runtime/launch/alias.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "lang/support/map.h"
#include "runtime/launch/value.h"

/* Leaves room, within the longest name of a file, for what Score-P adds. */
enum { LONGEST_NAME = 100 };

const char *sr_alias_plain_name(sr_arena *arena, const char *name) {
    size_t length = strlen(name);
    if (length > LONGEST_NAME) { /* The end is kept, because the suffix matters. */
        name += length - LONGEST_NAME;
    }
    char *plain = sr_text_copy(arena, name);
    for (char *at = plain; *at; at++) {
        if (!sr_launch_is_plain_path((char[]){*at, '\0'})) {
            *at = '_';
        }
    }
    return plain;
}

/* Gives the launcher's folder a plain name in /proc, by keeping it open. A link in a folder for temporary
   files would serve too, but nobody would be left to remove it. Reports and returns false on failure. */
static bool open_home(sr_launch *launch) {
    int folder = open(launch->home, O_PATH | O_DIRECTORY);
    const char *alias = sr_text_format(launch->arena, "/proc/%ld/fd/%d", (long)getpid(), folder);
    if (folder < 0 || !sr_file_is_directory(alias)) {
        return sr_fail(launch->diagnostics,
                       "Score-P's shell would misread the path %s, and /proc offers no other\n"
                       "use a build directory whose path has only letters, digits and +-._",
                       launch->home);
    }
    launch->home_alias = alias;
    return true;
}

const char *sr_alias_for_scorep(sr_launch *launch, const char *path) {
    if (sr_launch_is_plain_path(launch->home)) {
        return path;
    }
    if (!launch->home_alias && !open_home(launch)) {
        return NULL;
    }
    return sr_text_format(launch->arena, "%s%s", launch->home_alias, path + strlen(launch->home));
}

/* The way from the working directory to the launcher's folder. Both lie in the build folder, so its name,
   which the build tool might misread in a depfile, is left out. */
static const char *relative_home(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    return sr_path_relative(arena, sr_path_resolve(arena, "."), sr_path_resolve(arena, launch->home));
}

const char *sr_alias_for_depfile(const sr_launch *launch, const char *path) {
    if (!launch->home_alias || !sr_text_starts(path, launch->home_alias)) {
        return path;
    }
    return sr_text_format(launch->arena, "%s%s", relative_home(launch), path + strlen(launch->home_alias));
}

/* Returns a plain path that leads to `file`, or NULL after reporting a failure. The link is named after the
   file's path, so commands that run at once can only make the same one. */
static const char *link_to_file(sr_launch *launch, const char *file) {
    sr_arena *arena = launch->arena;
    const char *folder = sr_path_join(arena, launch->home, "links");
    const char *link = sr_text_format(arena, "%s/%016" PRIx64 "-%s", folder, sr_map_hash(file),
                                      sr_alias_plain_name(arena, sr_path_name(file)));
    if (!sr_file_exists(file)) {
        sr_fail(launch->diagnostics, "the applied plan names the file '%s', which is gone", file);
        return NULL;
    }
    if (!sr_file_make_directories(folder) || (symlink(file, link) != 0 && errno != EEXIST)) {
        sr_fail(launch->diagnostics, "cannot write %s: %s", link, strerror(errno));
        return NULL;
    }
    return sr_alias_for_scorep(launch, link);
}

/* Reports and returns false if Score-P cannot be given one of the arguments. They were checked when the plan
   was made, but a file may have been replaced since. */
static bool check_values(const sr_launch *launch, sr_strings arguments, bool are_paths) {
    SR_EACH(argument, arguments) {
        const char *refusal = sr_launch_refuses(launch->arena, *argument, are_paths);
        if (refusal) {
            return sr_fail(launch->diagnostics, "%s", refusal);
        }
    }
    return true;
}

bool sr_alias_pass_arguments(sr_launch *launch) {
    sr_stored_step *step = &launch->step;
    if (!check_values(launch, step->arguments, false) || !check_values(launch, step->path_arguments, true)) {
        return false;
    }
    SR_EACH(argument, step->path_arguments) {
        const char *path = sr_launch_value_of(*argument);
        if (!sr_launch_is_plain_path(path)) {
            path = link_to_file(launch, path);
        }
        if (!path) {
            return false;
        }
        SR_PUSH(launch->arena, step->arguments, sr_launch_with_value(launch->arena, *argument, path));
    }
    step->path_arguments.count = 0;
    return true;
}
