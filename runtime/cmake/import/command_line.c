#include "runtime/cmake/import/command_line.h"

#include <string.h>

#include "runtime/cmake/tree/file_api.h"
#include "runtime/system/quote.h"

/* Fills the reader's `sets_options`. Each backtrace is a node of a graph, and names its command by number. */
static void index_backtraces(sr_command_line_reader *reader) {
    const cJSON *graph = sr_file_api_member(reader->target, "backtraceGraph");
    SR_VECTOR(bool) command_sets_options = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(graph, "commands")) {
        const char *name = cJSON_GetStringValue(item);
        bool sets_options = name && (sr_text_ends(name, "_options") || sr_text_starts(name, "set_"));
        SR_PUSH(reader->scratch, command_sets_options, sets_options);
    }
    cJSON_ArrayForEach(item, sr_file_api_member(graph, "nodes")) {
        size_t command = sr_file_api_index(item, "command");
        bool sets_options = command < command_sets_options.count && command_sets_options.items[command];
        SR_PUSH(reader->scratch, reader->sets_options, sets_options);
    }
}

/* The backtrace of a fragment tells where it comes from. A target's own option has that of the command that
   set it, such as target_compile_options. An inherited option has that of the target_link_libraries call that
   brought it. Flags from variables such as CMAKE_C_FLAGS have none. */
static sr_word_origin origin_of(sr_command_line_reader *reader, const cJSON *fragment) {
    size_t backtrace = sr_file_api_index(fragment, "backtrace");
    if (backtrace == SIZE_MAX) {
        return SR_WORD_GIVEN;
    }
    if (reader->sets_options.count == 0) {
        index_backtraces(reader);
    }
    if (backtrace < reader->sets_options.count && reader->sets_options.items[backtrace]) {
        return SR_WORD_GIVEN;
    }
    return SR_WORD_BY_LINK;
}

/* Adds a word, unless it is of no use to rules. The marker that a plan in format 1 adds to commands is left
   out too, so that an applied tree gives the model that it gave before. */
static void add_word(sr_command_line_reader *reader, const char *word, sr_word_origin origin,
                     sr_command_line *line) {
    if (!*word || strstr(word, "SCOREP_RULES_STEP")) {
        return;
    }
    if (origin == SR_WORD_LINK_ITEM && (sr_text_starts(word, "-Wl,-rpath") || sr_text_starts(word, "-L"))) {
        return;
    }
    const char *text = sr_map_intern(reader->arena, reader->known_words, word);
    SR_PUSH(reader->arena, line->words, (sr_command_word){text, origin});
}

/* Adds the words of a fragment, which is a piece of a command as the shell reads it. */
static void add_fragment(sr_command_line_reader *reader, const char *text, sr_word_origin origin,
                         sr_command_line *line) {
    sr_strings words = {0};
    sr_quote_split(reader->scratch, text, &words);
    SR_EACH(word, words) {
        add_word(reader, *word, origin, line);
    }
}

/* Whether a fragment in a link's list of libraries is worth reading. One that is a relative path is a file in
   the build tree, which the links between targets already account for. */
static bool is_flag_or_absolute_path(const char *text) {
    char first = text[strspn(text, " \"")];
    return (first == '-' || first == '/') && !sr_text_starts(text, "-Wl,-rpath");
}

static void read_fragments(sr_command_line_reader *reader, const cJSON *fragments, sr_command_line *line) {
    const cJSON *fragment = NULL;
    cJSON_ArrayForEach(fragment, fragments) {
        const char *text = sr_file_api_text(fragment, "fragment");
        const char *role = sr_file_api_text(fragment, "role");
        if (!*role || strcmp(role, "flags") == 0) {
            add_fragment(reader, text, origin_of(reader, fragment), line);
        } else if (strcmp(role, "libraries") == 0 && is_flag_or_absolute_path(text)) {
            add_fragment(reader, text, SR_WORD_LINK_ITEM, line);
        }
    }
}

/* Adds the word that `prefix` and `text` make, if one of the reader's globs matches it. */
static void add_if_wanted(sr_command_line_reader *reader, const char *prefix, const char *text,
                          sr_command_line *line) {
    const char *word = sr_text_format(reader->scratch, "%s%s", prefix, text);
    SR_EACH(glob, reader->flag_globs) {
        if (sr_text_like(word, *glob)) {
            add_word(reader, word, SR_WORD_GIVEN, line);
            return;
        }
    }
}

static void read_preprocessor_flags(sr_command_line_reader *reader, const cJSON *group,
                                    sr_command_line *line) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(group, "defines")) {
        add_if_wanted(reader, "-D", sr_file_api_text(item, "define"), line);
    }
    cJSON_ArrayForEach(item, sr_file_api_member(group, "includes")) {
        const char *folder = sr_file_api_text(item, "path");
        if (cJSON_IsTrue(sr_file_api_member(item, "isSystem"))) {
            add_if_wanted(reader, "", "-isystem", line);
            add_if_wanted(reader, "", folder, line);
        } else {
            add_if_wanted(reader, "-I", folder, line);
        }
    }
}

void sr_command_line_read_compile(sr_command_line_reader *reader, const cJSON *group, sr_command_line *line) {
    read_fragments(reader, sr_file_api_member(group, "compileCommandFragments"), line);
    if (reader->flag_globs.count > 0) {
        read_preprocessor_flags(reader, group, line);
    }
}

void sr_command_line_read_link(sr_command_line_reader *reader, const cJSON *link, sr_command_line *line) {
    read_fragments(reader, sr_file_api_member(link, "commandFragments"), line);
}

/* Whether some word that starts with `start` could match the glob. "-DUSE_*" and "-*" could for "-D". */
static bool may_match_start(const char *glob, const char *start) {
    size_t plain_length = strcspn(glob, "*?[\\");
    bool has_wildcard = glob[plain_length] != '\0';
    return sr_text_starts(glob, start) || (has_wildcard && strncmp(glob, start, plain_length) == 0);
}

sr_strings sr_command_line_preprocessor_globs(sr_arena *arena, sr_strings globs) {
    sr_strings kept = {0};
    SR_EACH(glob, globs) {
        /* The folder after -isystem is a word of its own, which starts with "/". */
        if (may_match_start(*glob, "-D") || may_match_start(*glob, "-I") ||
            may_match_start(*glob, "-isystem") || may_match_start(*glob, "/")) {
            SR_PUSH(arena, kept, *glob);
        }
    }
    return kept;
}
