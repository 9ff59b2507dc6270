#include "runtime/measure/tuned_files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/map.h"
#include "runtime/system/embedded.h"
#include "runtime/system/quote.h"

/* CMakeLists.txt compiles stdrules/tuning/tuned.rules into this array. */
extern const sr_embedded_file sr_tuning_rules[];

static const char filter_heading[] =
    "# Short and frequent functions, which `scorep-rules tune` leaves out of the measurement.\n"
    "# To measure one again, make its line a comment; `tune` would add a deleted one again.\n";

/* A region has two lines in the filter, which start like this. */
static const char name_start[] = "    # ";
static const char symbol_start[] = "    MANGLED ";

/* Returns the symbol as one word of a filter that matches nothing else. */
static const char *as_pattern(sr_arena *arena, const char *symbol) {
    sr_buffer pattern = {.arena = arena};
    /* The filter's keywords are in capitals, and Fortran's symbols may be too. */
    if (!sr_text_like(symbol, "*[!A-Z_]*")) {
        sr_buffer_add_char(&pattern, '\\');
    }
    for (; *symbol; symbol++) {
        if (*symbol == '\\') { /* A backslash would escape the space or the line end after it. */
            sr_buffer_add(&pattern, "[\\\\]");
            continue;
        }
        if (strchr(" \t#[]*?!", *symbol)) {
            sr_buffer_add_char(&pattern, '\\');
        }
        sr_buffer_add_char(&pattern, *symbol);
    }
    return sr_buffer_text(&pattern);
}

/* Returns the words of a filter as keys, with those of its comments. */
static sr_map words_of(sr_arena *arena, const char *filter) {
    sr_map words = {0};
    sr_buffer word = {.arena = arena};
    for (const char *next = filter; *next; next++) {
        bool is_escaped = next != filter && next[-1] == '\\';
        if (is_escaped || !strchr(" \t\n#", *next)) {
            sr_buffer_add_char(&word, *next);
        } else if (word.length > 0) {
            sr_map_mark(arena, &words, sr_buffer_text(&word));
            word.length = 0;
        }
    }
    if (word.length > 0) {
        sr_map_mark(arena, &words, sr_buffer_text(&word));
    }
    return words;
}

/* Returns the text with a paragraph after it. An empty text gets the heading first. */
static const char *append_paragraph(sr_arena *arena, const char *text, const char *heading,
                                    const char *paragraph) {
    if (!*text) {
        text = heading;
    }
    if (!sr_text_ends(text, "\n")) {
        return sr_text_format(arena, "%s\n\n%s", text, paragraph);
    }
    return sr_text_format(arena, "%s\n%s", text, paragraph);
}

const char *sr_tuned_filter_add(sr_arena *arena, const char *filter, sr_regions regions, sr_regions *added) {
    sr_map words = words_of(arena, filter);
    sr_buffer lines = {.arena = arena};
    SR_EACH(region, regions) {
        const char *pattern = as_pattern(arena, region->symbol);
        if (sr_map_mark(arena, &words, pattern)) {
            sr_buffer_print(&lines, "%s%" PRIu64 " visits: %s\n%s%s\n", name_start, region->visits,
                            sr_quote(arena, sr_quote_terminal, region->name), symbol_start, pattern);
            SR_PUSH(arena, *added, *region);
        }
    }
    if (lines.length == 0 && !*filter) {
        return filter_heading;
    }
    if (lines.length == 0) {
        return filter;
    }
    return append_paragraph(
        arena, filter, filter_heading,
        sr_text_format(arena, "SCOREP_REGION_NAMES_BEGIN\n  EXCLUDE\n%sSCOREP_REGION_NAMES_END\n",
                       sr_buffer_text(&lines)));
}

static const char *without_indent(const char *line) {
    return line + strspn(line, " \t");
}

bool sr_tuned_filter_is_empty(sr_arena *arena, const char *filter) {
    sr_strings lines = sr_text_split(arena, filter, "\n");
    SR_EACH(line, lines) {
        const char *start = without_indent(*line);
        if (*start && *start != '#') {
            return false;
        }
    }
    return true;
}

sr_regions sr_tuned_filter_regions(sr_arena *arena, const char *filter) {
    sr_regions regions = {0};
    sr_strings lines = sr_text_split(arena, filter, "\n");
    for (size_t i = 1; i < lines.count; i++) {
        const char *comment = without_indent(lines.items[i - 1]);
        const char *colon = strstr(comment, ": ");
        if (colon && *comment == '#' &&
            sr_text_starts(without_indent(lines.items[i]), without_indent(symbol_start))) {
            uint64_t visits = strtoull(comment + 1, NULL, 10);
            SR_PUSH(arena, regions, (sr_region){.name = colon + 2, .visits = visits});
        }
    }
    return regions;
}

/* Returns the shipped paragraph in which `place` lies. */
static const char *paragraph_around(sr_arena *arena, const char *place) {
    const char *start = sr_tuning_rules[0].text;
    const char *end = strstr(start, "\n\n");
    while (end && end < place) {
        start = end + 2;
        end = strstr(start, "\n\n");
    }
    if (!end) {
        return start;
    }
    return sr_text_slice(arena, start, (size_t)(end + 1 - start));
}

/* Returns the shipped paragraph for a topic. Returns NULL if there is none, or if the rules have its id. */
static const char *missing_paragraph(sr_arena *arena, const char *rules, const char *topic) {
    const char *label = sr_text_format(arena, "tuned.%s:", topic);
    const char *place = strstr(sr_tuning_rules[0].text, label);
    if (!place || strstr(rules, label)) {
        return NULL;
    }
    return paragraph_around(arena, place);
}

static const char *append_rules(sr_arena *arena, const char *rules, const char *paragraph) {
    if (!paragraph) {
        return rules;
    }
    return append_paragraph(arena, rules, paragraph_around(arena, sr_tuning_rules[0].text), paragraph);
}

const char *sr_tuned_rules_use_filter(sr_arena *arena, const char *rules) {
    return append_rules(arena, rules, missing_paragraph(arena, rules, "filter"));
}

const char *sr_tuned_rules_size_trace(sr_arena *arena, const char *rules, uint64_t mebibytes) {
    static const char placeholder[] = "{mebibytes}";
    const char *paragraph = missing_paragraph(arena, rules, "trace");
    if (paragraph) {
        rules = append_rules(arena, rules, sr_text_replace(arena, paragraph, placeholder, "0"));
    }
    /* The number is ours to change as long as its line starts as it was shipped. */
    const char *line = strstr(sr_tuning_rules[0].text, "\ntuned.trace:");
    const char *lead = sr_text_slice(arena, line, (size_t)(strstr(line, placeholder) - line));
    const char *found = strstr(rules, lead);
    if (!found) {
        return rules;
    }
    const char *number = found + strlen(lead);
    const char *rest = number + strcspn(number, "\"\n");
    const char *unit = strstr(line, placeholder) + strlen(placeholder);
    return sr_text_format(arena, "%.*s%" PRIu64 "%.*s%s", (int)(number - rules), rules, mebibytes,
                          (int)strcspn(unit, "\""), unit, rest);
}

const char *sr_tuned_rules_drop_type(sr_arena *arena, const char **rules, const char *type) {
    const char *paragraph = missing_paragraph(arena, *rules, sr_text_lower(arena, type));
    if (!paragraph) {
        return NULL;
    }
    *rules = append_rules(arena, *rules, paragraph);
    const char *comment = paragraph + strlen("# ");
    return sr_text_slice(arena, comment, strcspn(comment, "\n"));
}
