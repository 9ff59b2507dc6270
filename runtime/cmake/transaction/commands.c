#include "runtime/cmake/transaction/commands.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"
#include "runtime/system/quote.h"

bool sr_build_commands_are_in(const char *path) {
    static const char *const globs[] = {"*.ninja",   "flags.make", "build.make",
                                        "*link.txt", "*.rsp",      "TargetDirectories.txt"};
    for (size_t i = 0; i < SR_COUNT(globs); i++) {
        if (sr_text_like(sr_path_name(path), globs[i])) {
            return true;
        }
    }
    return false;
}

/* Whether a name or a word is there only because of an applied plan, and so is no part of the program. Those
   are its targets and their files, the check of its globs, and a cache entry that a superbuild passes on. */
static bool is_from_applied_plan(const char *text) {
    static const char *const signs[] = {
        "scorep-rules-plan",       "scorep-rules-stale", SR_STORED_FOLDER,       "VERIFY_GLOBS",
        "VerifyGlobs.cmake_force", "cmake.verify_globs", "SCOREP_RULES_APPLIED_"};
    for (size_t i = 0; i < SR_COUNT(signs); i++) {
        if (strstr(text, signs[i])) {
            return true;
        }
    }
    return false;
}

/* A text that an applied plan puts into commands, as runtime/cmake/apply/commands.cmake spells it. */
typedef struct {
    const char *sign, *end;
    bool starts_at_quote; /* The sign is the end of a quoted path. Otherwise the text starts with it. */
} insertion;

static const insertion insertions[] = {
    {SR_STORED_FOLDER "/" SR_STORED_LAUNCHER "\" ", " " SR_STORED_LAUNCHER_END " ", true},
    {"export SCOREP_RULES_IN_BUILD=", " && ", false},
    {"$(foreach setting,SCOREP_RULES_IN_BUILD=", "))) ", false},
};

/* Takes each instance of the insertion out of a build file's text. */
static void remove_insertion(char *text, const insertion *inserted) {
    char *kept_end = text;
    char *rest = text;
    for (char *sign = strstr(rest, inserted->sign); sign; sign = strstr(rest, inserted->sign)) {
        char *end = strstr(sign, inserted->end);
        if (!end) {
            break;
        }
        char *start = sign;
        while (inserted->starts_at_quote && start > rest && (start[0] != '"' || start[-1] == '\\')) {
            start--;
        }
        memmove(kept_end, rest, (size_t)(start - rest));
        kept_end += start - rest;
        rest = end + strlen(inserted->end);
    }
    memmove(kept_end, rest, strlen(rest) + 1);
}

/* Moves `words` to `*end`, which is not behind them, as one more line of a command's text. */
static void append_line(char **end, const char *words) {
    size_t length = strlen(words);
    memmove(*end, words, length);
    (*end)[length] = ' ';
    *end += length + 1;
}

/* Returns what follows " = " in a line, or "". */
static const char *assigned_value(const char *line) {
    const char *equals = strstr(line, " = ");
    if (!equals) {
        return "";
    }
    return equals + strlen(" = ");
}

/* Reads the first line of a statement: "rule NAME" or "build OUTPUT...: RULE INPUT... | DEPENDENCY...".
   Returns its name and sets `*words` to the rule and the inputs. The dependencies are in no command, and
   equal runs of CMake order them differently. Returns NULL for a line that starts no command. */
static const char *read_ninja_heading(sr_arena *arena, char *line, const char **words) {
    *words = "";
    if (sr_text_starts(line, "rule ")) {
        return sr_text_format(arena, "the %s", line);
    }
    char *colon = strstr(line, ": ");
    if (!sr_text_starts(line, "build ") || !colon || sr_text_starts(colon, ": phony") ||
        sr_text_starts(colon, ": RERUN_CMAKE")) {
        return NULL;
    }
    *colon = '\0';
    char *dependencies = strstr(colon + 1, " |");
    if (dependencies) {
        *dependencies = '\0';
    }
    *words = colon + 1;
    char *more_outputs = strstr(line, " |");
    if (more_outputs) {
        *more_outputs = '\0';
    }
    return sr_text_copy(arena, line + strlen("build"));
}

/* Whether a statement's variable can be part of its command. CMake sets those for Microsoft's debug files,
   which no command here uses, in a tree's first configure alone. */
static bool is_command_variable(const char *line) {
    return !sr_text_starts(line, "  DESC = ") && !sr_text_starts(line, "  TARGET_PDB = ") &&
           !sr_text_starts(line, "  TARGET_COMPILE_PDB = ");
}

/* Each statement's words are gathered at the place where it started, so that nothing large is copied. */
static void add_ninja(sr_arena *arena, sr_build_commands *commands, char *text) {
    char *end = NULL; /* Of the current command's text, or NULL between commands. */
    for (char *line = strsep(&text, "\n"); line && text; line = strsep(&text, "\n")) {
        if (line[0] == ' ') {
            if (end && is_command_variable(line)) {
                append_line(&end, assigned_value(line));
                *end = '\0';
            }
            continue;
        }
        const char *words = NULL;
        const char *name = read_ninja_heading(arena, line, &words);
        end = NULL;
        if (name && !is_from_applied_plan(name)) {
            sr_map_set(arena, &commands->texts, name + strspn(name, " "), line);
            end = line;
            append_line(&end, words);
            *end = '\0';
        }
    }
}

/* Returns the part of a line of a makefile that belongs to a command, or NULL. */
static const char *words_in_makefile(const char *name, const char *line) {
    if (sr_text_equal(name, "flags.make") && line[0] != '#') {
        return assigned_value(line);
    }
    if (line[0] == '\t' && !strstr(line, "-E cmake_echo_color")) {
        return line;
    }
    return NULL;
}

static void add_makefile(sr_arena *arena, sr_build_commands *commands, const char *path, char *text) {
    sr_map_set(arena, &commands->texts, path, text);
    char *end = text;
    char *line = text;
    for (char *line_end = strchr(line, '\n'); line_end; line_end = strchr(line, '\n')) {
        *line_end = '\0';
        const char *words = words_in_makefile(sr_path_name(path), line);
        if (words) {
            append_line(&end, words);
        }
        line = line_end + 1;
    }
    *end = '\0';
}

/* Makefiles keep a new target's commands in new files, which no snapshot knows. This list shows them. */
static void add_targets(sr_arena *arena, sr_build_commands *commands, const char *text) {
    sr_strings folders = sr_text_split(arena, text, "\n");
    SR_EACH(folder, folders) {
        const char *name = sr_text_replace(arena, sr_path_name(*folder), ".dir", "");
        if (!is_from_applied_plan(name)) {
            sr_map_set(arena, &commands->texts, sr_text_format(arena, "the target %s", name), "");
        }
    }
}

void sr_build_commands_add(sr_arena *arena, sr_build_commands *commands, const char *path, char *text) {
    for (size_t i = 0; i < SR_COUNT(insertions); i++) {
        remove_insertion(text, &insertions[i]);
    }
    if (sr_text_ends(path, ".ninja")) {
        add_ninja(arena, commands, text);
    } else if (sr_text_ends(path, ".make")) {
        add_makefile(arena, commands, path, text);
    } else if (sr_text_ends(path, "TargetDirectories.txt")) {
        add_targets(arena, commands, text);
    } else {
        sr_map_set(arena, &commands->texts, path, text);
    }
}

/* Returns the elements of `list` that are left when each of `others` has taken one equal to it away. */
static sr_strings without(sr_arena *arena, sr_strings list, sr_strings others) {
    sr_map counts = {0};
    SR_EACH(other, others) {
        ++*SR_MAP_OBTAIN(arena, &counts, *other, size_t);
    }
    sr_strings left = {0};
    SR_EACH(element, list) {
        size_t *count = sr_map_get(&counts, *element);
        if (count && *count > 0) {
            --*count;
        } else {
            SR_PUSH(arena, left, *element);
        }
    }
    return left;
}

static size_t common_prefix_length(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] && left[length] == right[length]) {
        length++;
    }
    return length;
}

/* Returns an element of `removed` that none of the fewer `replacements` is likely to stand in for. */
static const char *least_replaced(sr_strings removed, sr_strings replacements) {
    enum { MOST_COMPARED = 100 };
    const char *least = NULL;
    size_t least_likeness = SIZE_MAX;
    SR_EACH(element, removed) {
        size_t likeness = 0;
        for (size_t i = 0; i < replacements.count && i < MOST_COMPARED; i++) {
            size_t length = common_prefix_length(*element, replacements.items[i]);
            if (length > likeness) {
                likeness = length;
            }
        }
        if (likeness < least_likeness) {
            least = *element;
            least_likeness = likeness;
        }
    }
    return least;
}

/* Returns those of `elements` that `list` does not have at all, or else all of them. The former say more. */
static sr_strings most_telling(sr_arena *arena, sr_strings elements, sr_strings list) {
    sr_map present = {0};
    SR_EACH(element, list) {
        sr_map_mark(arena, &present, *element);
    }
    sr_strings absent = {0};
    SR_EACH(element, elements) {
        if (!sr_map_find(&present, *element)) {
            SR_PUSH(arena, absent, *element);
        }
    }
    if (absent.count == 0) {
        return elements;
    }
    return absent;
}

/* One lasting change to a list. Either or both may be NULL. */
typedef struct {
    const char *removed, *added;
} list_change;

/* Compares lists of words, or of commands' names, without regard to order. An added element does not count if
   the next configure replaces it or adds it once more. Each replaced one accounts for one that was removed.
 */
static list_change lasting_change(sr_arena *arena, sr_strings before, sr_strings after, sr_strings again) {
    sr_strings added = without(arena, after, before);
    sr_strings unreplaced = without(arena, added, without(arena, after, again));
    sr_strings replaced = without(arena, added, unreplaced);
    sr_strings lasting = without(arena, unreplaced, without(arena, again, after));
    sr_strings removed = without(arena, before, after);
    list_change change = {0};
    sr_strings telling = most_telling(arena, lasting, before);
    if (telling.count > 0) {
        change.added = telling.items[0];
    }
    if (removed.count > replaced.count) {
        change.removed = least_replaced(most_telling(arena, removed, after), replaced);
    }
    return change;
}

static sr_strings words_of(sr_arena *arena, const char *text) {
    sr_strings all = {0};
    sr_quote_split(arena, text, &all);
    sr_strings words = {0};
    SR_EACH(word, all) {
        if (!is_from_applied_plan(*word)) {
            SR_PUSH(arena, words, *word);
        }
    }
    return words;
}

/* Describes how one command has changed, or returns NULL. The three texts are as for the whole commands. */
static const char *describe_change(sr_arena *arena, const char *before, const char *after,
                                   const char *again) {
    sr_strings old_words = words_of(arena, before);
    sr_strings new_words = words_of(arena, after);
    list_change change = lasting_change(arena, old_words, new_words, words_of(arena, again));
    if (change.removed && change.added) {
        return sr_text_format(arena, "loses '%s' and gains '%s'", change.removed, change.added);
    }
    if (change.removed) {
        return sr_text_format(arena, "loses '%s'", change.removed);
    }
    if (change.added) {
        return sr_text_format(arena, "gains '%s'", change.added);
    }
    /* The order of include folders and of libraries matters. Words that change anyway keep their places. */
    for (size_t i = 0; i < old_words.count && old_words.count == new_words.count; i++) {
        if (!sr_text_equal(old_words.items[i], new_words.items[i]) && strstr(again, new_words.items[i]) &&
            sr_strings_have(new_words, old_words.items[i])) {
            return sr_text_format(arena, "has '%s' before '%s'", new_words.items[i], old_words.items[i]);
        }
    }
    return NULL;
}

const char *sr_build_commands_difference(sr_arena *arena, const sr_build_commands *before,
                                         const sr_build_commands *after, const sr_build_commands *again) {
    if (!again) {
        again = after;
    }
    list_change names = lasting_change(arena, sr_map_keys(arena, &before->texts),
                                       sr_map_keys(arena, &after->texts), sr_map_keys(arena, &again->texts));
    if (names.removed) {
        return sr_text_format(arena, "%s is no longer built", names.removed);
    }
    if (names.added) {
        return sr_text_format(arena, "%s is new", names.added);
    }
    const char *difference = NULL;
    for (size_t i = 0; !difference && i < before->texts.entries.count; i++) {
        const sr_map_entry *old = &before->texts.entries.items[i];
        const char *text = sr_map_get(&after->texts, old->key);
        const char *text_again = sr_map_get(&again->texts, old->key);
        if (!text || !text_again || strcmp(old->value, text) == 0) {
            continue;
        }
        sr_arena scratch = {0};
        const char *change = describe_change(&scratch, old->value, text, text_again);
        if (change) {
            difference = sr_text_format(arena, "%s %s", old->key, change);
        }
        sr_arena_free(&scratch);
    }
    return difference;
}
