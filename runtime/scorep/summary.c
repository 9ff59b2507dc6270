#include "runtime/scorep/summary.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

/* A line beyond these limits is left out. They are far above what real summaries need, and they keep the
   paths, each of which repeats the labels above it, linear in the size of the input. */
enum { MAX_DEPTH = 12, MAX_LABEL_LENGTH = 120 };

/* A line that later lines may stand below. */
typedef struct {
    size_t indent;
    size_t section; /* The section of the lines directly below it. */
    const char *path;
} parent_line;

/* The latest line and those that it stands below. The entry at 0 is the root, which is no line. */
typedef struct {
    parent_line lines[MAX_DEPTH];
    size_t top;
} parent_stack;

/* Returns where the text goes on after the colour code, such as "\033[1;34m", at its start. */
static const char *skip_colour_code(const char *text) {
    text += strlen("\033[");
    text += strspn(text, "0123456789;");
    if (isalpha((unsigned char)*text)) {
        text++;
    }
    return text;
}

const char *sr_summary_strip_colours(sr_arena *arena, const char *text) {
    sr_buffer plain = {.arena = arena};
    while (*text) {
        if (sr_text_starts(text, "\033[")) {
            text = skip_colour_code(text);
            continue;
        }
        if (*text != '\r') {
            sr_buffer_add_char(&plain, *text);
        }
        text++;
    }
    return sr_buffer_text(&plain);
}

static const char *with_single_spaces(sr_arena *arena, const char *text) {
    return sr_strings_join(arena, sr_text_split(arena, text, " \t"), " ");
}

/* Adds one line of the text to the summary, below the nearest earlier line that is indented less. */
static void add_line(sr_arena *arena, sr_summary *summary, parent_stack *parents, const char *text) {
    size_t indent = strspn(text, " \t");
    const char *label = text + indent;
    const char *colon = strchr(label, ':');
    if (!colon || colon - label > MAX_LABEL_LENGTH) {
        return;
    }
    while (parents->top > 0 && parents->lines[parents->top].indent >= indent) {
        parents->top--;
    }
    if (indent == 0 || parents->top + 1 == MAX_DEPTH) {
        return;
    }
    const parent_line *parent = &parents->lines[parents->top];
    label = with_single_spaces(arena, sr_text_slice(arena, label, (size_t)(colon - label)));
    sr_summary_line line = {.path = sr_text_format(arena, "%s/%s", parent->path, label),
                            .value = with_single_spaces(arena, colon + 1),
                            .section = parent->section};
    SR_PUSH(arena, *summary, line);
    parents->top++;
    parents->lines[parents->top] =
        (parent_line){.indent = indent, .section = summary->count, .path = line.path};
}

/* Returns the text with each line that ends in a backslash joined to the next. A summary that was copied from
   a terminal or a web page may have spaces after the backslash, and spaces that do not break. */
static const char *join_continued_lines(sr_arena *arena, const char *text) {
    sr_buffer joined = {.arena = arena};
    for (const char *at = sr_text_replace(arena, text, "\xC2\xA0", " "); *at; at++) {
        if (*at == '\\' && at[1 + strspn(at + 1, " \t")] == '\n') {
            at = strchr(at, '\n');
            sr_buffer_add_char(&joined, ' ');
        } else {
            sr_buffer_add_char(&joined, *at);
        }
    }
    return sr_buffer_text(&joined);
}

sr_summary sr_summary_parse(sr_arena *arena, const char *text) {
    const char *joined = join_continued_lines(arena, sr_summary_strip_colours(arena, text));
    sr_strings lines = sr_text_split(arena, joined, "\n");
    sr_summary summary = {0};
    parent_stack parents = {.lines[0].path = ""};
    SR_EACH(line, lines) {
        add_line(arena, &summary, &parents, *line);
    }
    return summary;
}

bool sr_summary_says(const char *value, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(value, word, length) != 0) {
        return false;
    }
    return value[length] == '\0' || strchr(" ,;(", value[length]);
}

static bool matches_ignoring_case(const char *glob, const char *text) {
    return fnmatch(glob, text, FNM_CASEFOLD) == 0;
}

const sr_summary_line *sr_summary_find(sr_arena *arena, const sr_summary *summary, const char *labels) {
    const char *path_glob = sr_text_format(arena, "*/%s", labels);
    SR_EACH(line, *summary) {
        if (matches_ignoring_case(path_glob, line->path)) {
            return line;
        }
    }
    return NULL;
}

/* Returns whether the value is as a pattern asks. `wanted` is the pattern from its colon on, and so is empty
   for a pattern that has only labels. */
static bool value_is_wanted(const char *value, const char *wanted) {
    if (!*wanted) {
        return sr_summary_says(value, "yes");
    }
    const char *glob = wanted + strlen(":");
    return matches_ignoring_case(glob + strspn(glob, " "), value);
}

/* Returns whether any line satisfies a pattern that has no "!". */
static bool any_line_satisfies(sr_arena *arena, const sr_summary *summary, const char *pattern) {
    size_t labels_length = strcspn(pattern, ":");
    const char *path_glob = sr_text_format(arena, "*/%.*s", (int)labels_length, pattern);
    SR_EACH(line, *summary) {
        if (matches_ignoring_case(path_glob, line->path) &&
            value_is_wanted(line->value, pattern + labels_length)) {
            return true;
        }
    }
    return false;
}

bool sr_summary_holds(sr_arena *arena, const sr_summary *summary, const char *pattern) {
    if (*pattern == '!') {
        return !any_line_satisfies(arena, summary, pattern + 1);
    }
    return any_line_satisfies(arena, summary, pattern);
}
