#include "runtime/launch/value.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/support/file.h"

const char *sr_launch_value_of(const char *argument) {
    const char *equals = strchr(argument, '=');
    return equals ? equals + 1 : "";
}

const char *sr_launch_with_value(sr_arena *arena, const char *argument, const char *value) {
    return sr_text_format(arena, "%.*s=%s", (int)strcspn(argument, "="), argument, value);
}

bool sr_launch_is_value_of(sr_arena *arena, const char *argument, sr_strings options) {
    size_t length = strcspn(argument, "=");
    return argument[length] && sr_strings_find(options, sr_text_slice(arena, argument, length));
}

const char *sr_launch_find_special(const char *text) {
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || at[-1] == ' ';
        if ((unsigned char)*at < ' ' || strchr("\"$&'()*;<>?[\\`{|", *at) ||
            (starts_word && strchr("#~", *at))) {
            return at;
        }
    }
    return NULL;
}

/* Score-P takes ".." out of a path without looking for symbolic links, and nvcc splits flags at commas. */
bool sr_launch_is_plain_path(const char *path) {
    for (const char *at = path; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("+-./_", *at)) {
            return false;
        }
    }
    return !strstr(path, "/../");
}

bool sr_launch_is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static const char *from_here(sr_arena *arena, const char *path) {
    const char *here = sr_path_resolve(arena, ".");
    if (!here) {
        return path;
    }
    return sr_path_join(arena, here, path);
}

const char *sr_launch_make_absolute(sr_arena *arena, const char *argument, bool is_path) {
    const char *value = sr_launch_value_of(argument);
    if (is_path || (strpbrk(value, "./") && sr_launch_is_regular_file(value))) {
        return sr_launch_with_value(arena, argument, from_here(arena, value));
    }
    return argument;
}

/* Whether the path leads to a pipe, a socket or a device, whose reader might wait for ever. */
static bool may_block(const char *path) {
    struct stat status;
    return !sr_text_equal(path, "/dev/null") && stat(path, &status) == 0 && !S_ISREG(status.st_mode) &&
           !S_ISDIR(status.st_mode);
}

static const char *name_character(sr_arena *arena, char character) {
    if (character == '\n') {
        return "a line break";
    }
    if ((unsigned char)character < ' ') {
        return "a control character";
    }
    return sr_text_format(arena, "the character %c", character);
}

/* The parts of a value that may be paths, as in "runtime:/a/b.libwrap" or "--one --two=/c". */
static sr_strings possible_paths(sr_arena *arena, const char *value, bool is_path) {
    sr_strings paths = {0};
    SR_PUSH(arena, paths, value);
    if (!is_path) {
        sr_strings_append(arena, &paths, sr_text_split(arena, value, " ,:="));
    }
    return paths;
}

/* Score-P puts the working directory in front of a relative path, so the shell gets that as well. */
static const char *find_special_in_value(sr_arena *arena, const char *value, sr_strings paths) {
    const char *special = sr_launch_find_special(value);
    SR_EACH(path, paths) {
        if (!special && strchr(*path, '/') && sr_file_exists(*path)) {
            special = sr_launch_find_special(from_here(arena, *path));
        }
    }
    return special;
}

/* Score-P ends a line only at a line feed. Without one, a first comment silently hides the whole file. */
static bool has_old_line_ends(sr_arena *arena, const char *path) {
    enum { LARGEST_EXAMINED = 1 << 20 };
    size_t length = 0;
    const char *text = sr_file_read(arena, path, LARGEST_EXAMINED, &length);
    if (!text || strlen(text) != length) {
        return false;
    }
    for (const char *at = strchr(text, '\r'); at; at = strchr(at + 1, '\r')) {
        if (at[1] != '\n') {
            return true;
        }
    }
    return false;
}

const char *sr_launch_refuses(sr_arena *arena, const char *argument, bool is_path) {
    const char *value = sr_launch_value_of(argument);
    sr_strings paths = possible_paths(arena, value, is_path);
    SR_EACH(path, paths) {
        if (may_block(*path)) {
            return sr_text_format(
                arena, "'%s' names a pipe or a device, on which Score-P could wait for ever", argument);
        }
    }
    if (is_path && has_old_line_ends(arena, value)) {
        return sr_text_format(arena,
                              "'%s' names a file whose lines end in a carriage return alone, which "
                              "Score-P reads as one line; save it with Unix line ends",
                              argument);
    }
    const char *special = is_path ? NULL : find_special_in_value(arena, value, paths);
    if (special) {
        return sr_text_format(arena, "'%s' would bring %s to Score-P's shell, which would act on it",
                              argument, name_character(arena, *special));
    }
    return NULL;
}
