#include "runtime/report/messages.h"

#include <string.h>

#include "lang/support/map.h"
#include "lang/support/utf8.h"
#include "runtime/report/names.h"
#include "runtime/system/quote.h"

enum {
    MOST_NAMED_TARGETS = 3,      /* A message about more targets only counts the others. */
    MOST_FOR_ONE_RULE = 10,      /* No more different messages of one rule and severity are written. */
    MOST_OF_ONE_SEVERITY = 1000, /* No more errors, warnings or notes are written. */
    CONTEXT_BYTES = 100          /* So much of a line is shown before, and from, the place of a message. */
};

/* The diagnostics that say the same thing, each of its own target. They are written as one message. */
typedef struct {
    const sr_diagnostic *first;
    sr_strings targets;
} message_group;

/* Makes the text safe for a terminal, and wraps it in the escape codes for `colour` if `coloured` is set. */
static const char *colourise(sr_arena *arena, bool coloured, const char *colour, const char *text) {
    const char *safe = sr_quote(arena, sr_quote_terminal, text);
    if (!coloured) {
        return safe;
    }
    return sr_text_format(arena, "\033[%sm%s\033[m", colour, safe);
}

/* Returns one mark for each character that `text` is shown with. Where the mark is a space, a tab stays a
   tab, so that the columns of the two lines agree. */
static const char *marks_under(sr_arena *arena, const char *text, char mark) {
    sr_buffer marks = {.arena = arena};
    uint32_t character = 0;
    for (const char *at = sr_quote(arena, sr_quote_terminal, text); *at;) {
        at += sr_utf8_read(at, &character);
        if (character == '\t' && mark == ' ') {
            sr_buffer_add_char(&marks, '\t');
        } else {
            sr_buffer_add_char(&marks, mark);
        }
    }
    return sr_buffer_text(&marks);
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Writes the line that the span starts in, and under it a line that marks the span, as in "^~~~".
   A long line is cut to the part around the start of the span. */
static void write_source_line(sr_buffer *out, sr_span span, bool coloured) {
    sr_arena *arena = out->arena;
    sr_span line = sr_source_line(span.source, sr_span_line(span));
    const char *start = span.source->text + span.offset;

    size_t length_before = span.offset - line.offset;
    size_t shown_before = smaller(length_before, CONTEXT_BYTES);
    const char *before = sr_text_slice(arena, start - shown_before, shown_before);
    if (shown_before < length_before) {
        before = sr_text_format(arena, "...%s", before);
    }
    size_t length_after = line.length - length_before;
    size_t shown_after = smaller(length_after, CONTEXT_BYTES);
    const char *after = sr_text_slice(arena, start, shown_after);
    if (shown_after < length_after) {
        after = sr_text_format(arena, "%s...", after);
    }
    sr_buffer_print(out, "%5zu | ", sr_span_line(span));
    sr_quote_terminal(out, sr_text_format(arena, "%s%s\n", before, after));

    const char *underline =
        marks_under(arena, sr_text_slice(arena, start, smaller(span.length, shown_after)), '~');
    /* The caret takes the place of the first mark, and stands alone under an empty span. */
    if (*underline) {
        underline++;
    }
    const char *marks = sr_text_format(arena, "%s^%s", marks_under(arena, before, ' '), underline);
    sr_buffer_print(out, "      | %s\n", colourise(arena, coloured, "1;32", marks));
}

/* Returns " [rule; targets]", less whatever the message or its place already shows. A warning that a
   comment can silence has that comment there. */
static const char *describe_scope(sr_arena *arena, const message_group *group) {
    const sr_diagnostic *diagnostic = group->first;
    sr_strings parts = {0};
    if (diagnostic->rule && !diagnostic->span.source && !strstr(diagnostic->message, diagnostic->rule)) {
        SR_PUSH(arena, parts, diagnostic->rule);
    }
    if (group->targets.count > 1) {
        SR_PUSH(arena, parts,
                sr_text_format(arena, "%zu targets: %s", group->targets.count,
                               sr_names_abridge(arena, group->targets, MOST_NAMED_TARGETS)));
    } else if (diagnostic->target &&
               !strstr(diagnostic->message, sr_text_format(arena, "'%s'", diagnostic->target))) {
        SR_PUSH(arena, parts, diagnostic->target);
    }
    if (diagnostic->name) {
        SR_PUSH(arena, parts, sr_text_format(arena, "nowarn: %s", diagnostic->name));
    }
    if (parts.count == 0) {
        return "";
    }
    return sr_text_format(arena, " [%s]", sr_strings_join(arena, parts, "; "));
}

static void write_group(sr_buffer *out, const message_group *group, bool coloured) {
    static const char *const colours[] = {[SR_NOTE] = "1;36", [SR_WARNING] = "1;35", [SR_ERROR] = "1;31"};
    sr_arena *arena = out->arena;
    const sr_diagnostic *diagnostic = group->first;
    sr_span span = diagnostic->span;
    const char *place = "scorep-rules";
    if (span.source) {
        place = sr_text_format(arena, "%s:%zu", sr_span_place(arena, span), sr_span_column(span));
    }
    sr_buffer_print(
        out, "%s: %s: ", colourise(arena, coloured, "1", place),
        colourise(arena, coloured, colours[diagnostic->severity], sr_severity_name(diagnostic->severity)));
    sr_quote_terminal(out, sr_text_replace(arena, diagnostic->message, "\n", "\n    "));
    sr_quote_terminal(out, describe_scope(arena, group));
    sr_buffer_add_char(out, '\n');
    if (span.source) {
        write_source_line(out, span, coloured);
    }
}

/* Returns a text that two diagnostics share if they say the same thing. The words of a conflict name its
   target, so a diagnostic that has a rule and a `summary` is known by those instead. */
static const char *identify(sr_arena *arena, const sr_diagnostic *diagnostic) {
    const char *place = "";
    if (diagnostic->span.source) {
        place = sr_text_format(arena, "%s:%u", diagnostic->span.source->name, diagnostic->span.offset);
    }
    if (diagnostic->summary && diagnostic->rule) {
        return sr_text_format(arena, "%d %s %s %s", diagnostic->severity, place, diagnostic->rule,
                              diagnostic->summary);
    }
    return sr_text_format(arena, "%d %s %s", diagnostic->severity, place, diagnostic->message);
}

/* Returns a map whose values are the groups, in the order of their first diagnostics. */
static sr_map group_messages(sr_arena *arena, const sr_diagnostics *diagnostics) {
    sr_map groups = {0};
    SR_EACH(diagnostic, diagnostics->list) {
        message_group *group = SR_MAP_OBTAIN(arena, &groups, identify(arena, diagnostic), message_group);
        if (!group->first) {
            group->first = diagnostic;
        }
        if (diagnostic->target) {
            SR_PUSH(arena, group->targets, diagnostic->target);
        }
    }
    return groups;
}

/* The counts for the limits of one severity. Each has its own, so that warnings never push out an error. */
typedef struct {
    sr_map of_rule; /* It maps a rule's name to the size_t count of its messages, written or not. */
    size_t located; /* The written messages that have a place, a rule or a target. */
    size_t general; /* The other written ones. They count apart, since one may say why the run ended. */
    /* The messages over the limit of the severity. Those over that of a rule do not count. */
    size_t left_out;
} message_counts;

/* Counts a message, and returns whether it is within the limits. */
static bool count_message(sr_arena *arena, message_counts *counts, const sr_diagnostic *diagnostic) {
    size_t *written = &counts->general;
    if (diagnostic->span.source || diagnostic->rule || diagnostic->target) {
        written = &counts->located;
    }
    if (*written == MOST_OF_ONE_SEVERITY) {
        counts->left_out++;
        return false;
    }
    if (diagnostic->rule) {
        size_t *count = SR_MAP_OBTAIN(arena, &counts->of_rule, diagnostic->rule, size_t);
        if (++*count > MOST_FOR_ONE_RULE) {
            return false;
        }
    }
    ++*written;
    return true;
}

/* Writes a note for each limit that left messages of this severity out. */
static void write_omissions(sr_buffer *out, const message_counts *counts, sr_severity severity) {
    SR_EACH(entry, counts->of_rule.entries) {
        size_t count = *(size_t *)entry->value;
        if (count > MOST_FOR_ONE_RULE) {
            sr_quote_terminal(
                out, sr_text_format(out->arena,
                                    "scorep-rules: note: %s has %zu more to say; --format json lists all\n",
                                    entry->key, count - MOST_FOR_ONE_RULE));
        }
    }
    if (counts->left_out > 0) {
        sr_buffer_print(out, "scorep-rules: note: stopped after %d %ss, and left out %zu more\n",
                        MOST_OF_ONE_SEVERITY, sr_severity_name(severity), counts->left_out);
    }
}

void sr_messages_write(sr_buffer *out, const sr_diagnostics *diagnostics, bool coloured) {
    sr_map groups = group_messages(out->arena, diagnostics);
    message_counts counts[SR_ERROR + 1] = {0};
    SR_EACH(entry, groups.entries) {
        message_group *group = entry->value;
        if (count_message(out->arena, &counts[group->first->severity], group->first)) {
            sr_strings_sort_unique(&group->targets);
            write_group(out, group, coloured);
        }
    }
    for (sr_severity severity = SR_NOTE; severity <= SR_ERROR; severity++) {
        write_omissions(out, &counts[severity], severity);
    }
}
