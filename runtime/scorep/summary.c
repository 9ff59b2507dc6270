#include "runtime/scorep/summary.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

/* Far above real summaries. The bounds keep the paths, which repeat their labels, linear in the input. */
enum { MOST_DEPTH = 12, LONGEST_LABEL = 120 };

/* The labels that the next line may stand below. The first is the root. */
typedef struct {
    struct {
        size_t indent, section;
        const char *path;
    } levels[MOST_DEPTH];
    size_t depth;
} outline;

const char *sr_summary_plain(sr_arena *arena, const char *text) {
    sr_buffer plain = {.arena = arena};
    while (*text) {
        if (sr_text_starts(text, "\033[")) {
            text += 2 + strspn(text + 2, "0123456789;");
            text += isalpha((unsigned char)*text) ? 1 : 0;
        } else if (*text++ != '\r') {
            sr_buffer_add_char(&plain, text[-1]);
        }
    }
    return sr_buffer_text(&plain);
}

static const char *squeeze(sr_arena *arena, const char *text) {
    return sr_strings_join(arena, sr_text_split(arena, text, " \t"), " ");
}

static void add_line(sr_arena *arena, sr_summary *summary, outline *open, const char *text) {
    size_t indent = strspn(text, " \t");
    size_t label_length = strcspn(text + indent, ":");
    if (text[indent + label_length] != ':' || label_length > LONGEST_LABEL) {
        return;
    }
    while (open->depth > 0 && open->levels[open->depth].indent >= indent) {
        open->depth--;
    }
    if (indent == 0 || open->depth + 1 == MOST_DEPTH) {
        return;
    }
    const char *label = squeeze(arena, sr_text_slice(arena, text + indent, label_length));
    sr_summary_line line = {.path = sr_text_format(arena, "%s/%s", open->levels[open->depth].path, label),
                            .value = squeeze(arena, text + indent + label_length + 1),
                            .section = open->levels[open->depth].section};
    SR_PUSH(arena, *summary, line);
    open->depth++;
    open->levels[open->depth].indent = indent;
    open->levels[open->depth].section = summary->count;
    open->levels[open->depth].path = line.path;
}

sr_summary sr_summary_parse(sr_arena *arena, const char *text) {
    const char *joined = sr_text_replace(arena, sr_summary_plain(arena, text), "\\\n", " ");
    sr_strings lines = sr_text_split(arena, joined, "\n");
    sr_summary summary = {0};
    outline open = {.levels[0].path = ""};
    SR_EACH(line, lines) {
        add_line(arena, &summary, &open, *line);
    }
    return summary;
}

bool sr_summary_says(const char *value, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(value, word, length) == 0 && strchr(" ,;(", value[length]);
}

static bool matches(const char *glob, const char *text) {
    return fnmatch(glob, text, FNM_CASEFOLD) == 0;
}

const sr_summary_line *sr_summary_find(sr_arena *arena, const sr_summary *summary, const char *labels) {
    const char *glob = sr_text_format(arena, "*/%s", labels);
    SR_EACH(line, *summary) {
        if (matches(glob, line->path)) {
            return line;
        }
    }
    return NULL;
}

bool sr_summary_holds(sr_arena *arena, const sr_summary *summary, const char *pattern) {
    bool negated = *pattern == '!';
    const char *labels = pattern + (negated ? 1 : 0);
    const char *colon = strchr(labels, ':');
    const char *value_glob = colon ? colon + 1 + strspn(colon + 1, " ") : NULL;
    const char *path_glob = sr_text_format(arena, "*/%.*s", (int)strcspn(labels, ":"), labels);
    SR_EACH(line, *summary) {
        if (matches(path_glob, line->path) &&
            (value_glob ? matches(value_glob, line->value) : sr_summary_says(line->value, "yes"))) {
            return !negated;
        }
    }
    return negated;
}
