#include "runtime/cmake/transaction/comparison.h"

#include <string.h>
#include <time.h>

#include "lang/support/file.h"
#include "runtime/system/quote.h"

enum { LARGEST_BUILD_FILE = 1 << 30 };

/* Returns a copy that may be changed, or NULL. */
static char *read_text(sr_arena *arena, const sr_saved_file *file, sr_commands_age age) {
    if (age == SR_COMMANDS_AS_NOW) {
        return sr_file_read(arena, file->stamp.path, LARGEST_BUILD_FILE, NULL);
    }
    if (file->second_name) {
        return sr_file_read(arena, file->second_name, LARGEST_BUILD_FILE, NULL);
    }
    if (file->text) {
        return sr_text_copy(arena, file->text);
    }
    return NULL;
}

sr_build_commands sr_comparison_read(sr_arena *arena, const sr_tree *tree, const sr_snapshot *snapshot,
                                     sr_commands_age age) {
    sr_build_commands commands = {0};
    const char *top = sr_path_join(arena, tree->build_directory, "");
    SR_EACH(entry, snapshot->files.entries) {
        const sr_saved_file *file = entry->value;
        const char *path = entry->key;
        if (file->role == SR_FILE_UNKNOWN || !sr_build_commands_are_in(path) || sr_stamp_holds(file->stamp)) {
            continue;
        }
        if (sr_text_starts(path, top)) {
            path += strlen(top);
        }
        char *text = read_text(arena, file, age);
        if (text) {
            sr_build_commands_add(arena, &commands, path, text);
        }
    }
    return commands;
}

sr_strings sr_comparison_other_time(sr_arena *arena) {
    enum { NANOSECONDS = 1000000000, FIVE_HUNDRED_DAYS_AND_A_BIT = 500 * 86400 + 13 * 3600 + 61 };
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS - 1 - now.tv_nsec}, NULL);

    sr_strings settings = {0};
    /* string(TIMESTAMP) takes its time from this variable. */
    SR_PUSH(
        arena, settings,
        sr_text_format(arena, "SOURCE_DATE_EPOCH=%lld", (long long)now.tv_sec - FIVE_HUNDRED_DAYS_AND_A_BIT));
    /* `date` follows the time zone. This one is more than a day from ours, on the other side of Greenwich. */
    struct tm local;
    localtime_r(&now.tv_sec, &local);
    if (local.tm_gmtoff >= 0) {
        SR_PUSH(arena, settings, "TZ=UTC+24:59:30");
    } else {
        SR_PUSH(arena, settings, "TZ=UTC-24:59:30");
    }
    return settings;
}

/* The command with which the user takes the tree as a configure now makes it. */
static const char *accepting_command(const sr_tree *tree) {
    sr_arena *arena = tree->arena;
    if (!tree->preset) {
        return sr_text_format(arena, "cmake %s", sr_tree_quoted_path(tree));
    }
    return sr_text_format(arena, "cmake -S %s -B %s --preset %s",
                          sr_quote(arena, sr_quote_shell, tree->source_directory), sr_tree_quoted_path(tree),
                          sr_quote(arena, sr_quote_shell, tree->preset));
}

const char *sr_comparison_ways_out(const sr_tree *tree) {
    const char *preset = "give --preset NAME if a preset configured it";
    if (tree->preset) {
        preset = sr_text_format(tree->arena, "give another --preset than '%s' (--preset '' for none)",
                                tree->preset);
    }
    return sr_text_format(tree->arena,
                          "%s, load the modules that it was configured with, or accept the change with: %s",
                          preset, accepting_command(tree));
}

const char *sr_comparison_explain(const sr_tree *tree, const char *difference, bool may_be_environment) {
    sr_buffer message = {.arena = tree->arena};
    sr_buffer_print(&message,
                    "CMake now comes to other commands than '%s' has, although nothing was edited:\n  %s\n",
                    tree->shown_path, difference);
    if (may_be_environment) {
        sr_buffer_print(&message,
                        "either it was configured in another environment, or the project's second configure "
                        "differs from its first\n%s",
                        sr_comparison_ways_out(tree));
    } else {
        sr_buffer_print(&message,
                        "the project's second configure differs from its first, as when an option() stands "
                        "after its use or a glob finds other files\naccept the change with: %s",
                        accepting_command(tree));
    }
    return sr_buffer_text(&message);
}
