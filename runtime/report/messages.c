/* Diagnostics as a compiler prints them. What is said of many targets is printed once, and
   printing stops after a limit. The collection stays whole, for the exit status, JSON and goldens. */
#include <string.h>

#include "lang/base/utf8.h"
#include "runtime/report/report.h"
#include "runtime/system/quote.h"

enum { MOST_TARGETS = 3, MOST_FOR_ONE_RULE = 10, MOST_OF_ONE_SEVERITY = 1000, CONTEXT_BYTES = 100 };

typedef struct {
    const sr_diagnostic *first;
    sr_strings targets;
} message;

static const char *paint(sr_arena *arena, bool coloured, const char *colour, const char *text) {
    const char *safe = sr_quote(arena, sr_quote_terminal, text);
    return coloured ? sr_text_format(arena, "\033[%sm%s\033[m", colour, safe) : safe;
}

/* A mark under each character that `text` is shown with. Tabs stay tabs, so that the columns agree. */
static void add_marks(sr_buffer *marks, const char *text, char mark) {
    uint32_t character = 0;
    for (const char *at = sr_quote(marks->arena, sr_quote_terminal, text); *at;) {
        at += sr_utf8_read(at, &character);
        sr_buffer_add_char(marks, (char)(character == '\t' && mark == ' ' ? '\t' : mark));
    }
}

/* A long line is cut to the part around the span. */
static void write_source(sr_buffer *out, sr_span span, bool coloured) {
    sr_arena *arena = out->arena;
    sr_span line = sr_source_line(span.source, sr_span_line(span));
    const char *at = span.source->text + span.offset;
    size_t before = span.offset - line.offset < CONTEXT_BYTES ? span.offset - line.offset : CONTEXT_BYTES;
    size_t rest = line.offset + line.length - span.offset;
    size_t after = rest < CONTEXT_BYTES ? rest : CONTEXT_BYTES;
    const char *left = sr_text_format(arena, "%s%.*s", before < span.offset - line.offset ? "..." : "",
                                      (int)before, at - before);
    sr_buffer_print(out, "%5zu | ", sr_span_line(span));
    sr_quote_terminal(out,
                      sr_text_format(arena, "%s%.*s%s\n", left, (int)after, at, after < rest ? "..." : ""));
    sr_buffer marks = {.arena = arena};
    add_marks(&marks, left, ' ');
    sr_buffer underline = {.arena = arena};
    add_marks(&underline,
              span.length && after ? sr_text_slice(arena, at, span.length < after ? span.length : after)
                                   : " ",
              '~');
    sr_buffer_print(&marks, "^%s", sr_buffer_text(&underline) + 1);
    sr_buffer_print(out, "      | %s\n", paint(arena, coloured, "1;32", sr_buffer_text(&marks)));
}

/* " [rule: targets]", less whatever the message or its place already shows. */
static const char *describe_scope(sr_arena *arena, const message *entry) {
    const sr_diagnostic *diagnostic = entry->first;
    sr_strings parts = {0};
    if (diagnostic->rule && !diagnostic->span.source && !strstr(diagnostic->message, diagnostic->rule)) {
        SR_PUSH(arena, parts, diagnostic->rule);
    }
    if (entry->targets.count > 1) {
        SR_PUSH(arena, parts,
                sr_text_format(arena, "%zu targets: %s", entry->targets.count,
                               sr_report_some(arena, entry->targets, MOST_TARGETS)));
    } else if (diagnostic->target &&
               !strstr(diagnostic->message, sr_text_format(arena, "'%s'", diagnostic->target))) {
        SR_PUSH(arena, parts, diagnostic->target);
    }
    return parts.count ? sr_text_format(arena, " [%s]", sr_strings_join(arena, parts, "; ")) : "";
}

static void write_message(sr_buffer *out, const message *entry, bool coloured) {
    static const char *const colours[] = {[SR_NOTE] = "1;36", [SR_WARNING] = "1;35", [SR_ERROR] = "1;31"};
    sr_arena *arena = out->arena;
    const sr_diagnostic *diagnostic = entry->first;
    sr_span span = diagnostic->span;
    const char *place =
        span.source ? sr_text_format(arena, "%s:%zu", sr_span_place(arena, span), sr_span_column(span))
                    : "scorep-rules";
    sr_buffer_print(
        out, "%s: %s: ", paint(arena, coloured, "1", place),
        paint(arena, coloured, colours[diagnostic->severity], sr_severity_name(diagnostic->severity)));
    sr_quote_terminal(out, sr_text_replace(arena, diagnostic->message, "\n", "\n    "));
    sr_quote_terminal(out, describe_scope(arena, entry));
    sr_buffer_add_char(out, '\n');
    if (span.source) {
        write_source(out, span, coloured);
    }
}

/* A conflict is the same for two targets if its gist is, although its words name the target. */
static sr_map group_messages(sr_arena *arena, const sr_diagnostics *diagnostics) {
    sr_map groups = {0};
    SR_EACH(diagnostic, diagnostics->list) {
        const char *place =
            diagnostic->span.source
                ? sr_text_format(arena, "%s:%u", diagnostic->span.source->name, diagnostic->span.offset)
                : "";
        const char *sense = diagnostic->gist && diagnostic->rule
                                ? sr_text_format(arena, "%s %s", diagnostic->rule, diagnostic->gist)
                                : diagnostic->message;
        const char *key = sr_text_format(arena, "%d %s %s", diagnostic->severity, place, sense);
        message *same = SR_MAP_OBTAIN(arena, &groups, key, message);
        same->first = same->first ? same->first : diagnostic;
        if (diagnostic->target) {
            SR_PUSH(arena, same->targets, diagnostic->target);
        }
    }
    return groups;
}

/* Each severity has its own limits, so that warnings never push out an error. */
typedef struct {
    sr_map of_rule; /* From a rule to the size_t count of its messages. */
    /* Messages about the whole run count apart, since one of them may say why the run ended. */
    size_t located, general;
    size_t left_out; /* For the limit of the severity, not for that of a rule. */
} tally;

/* Counts a message, and returns whether it is within the limits. */
static bool admit(sr_arena *arena, tally *counts, const sr_diagnostic *diagnostic) {
    size_t *shown = &counts->general;
    if (diagnostic->span.source || diagnostic->rule || diagnostic->target) {
        shown = &counts->located;
    }
    if (*shown == MOST_OF_ONE_SEVERITY) {
        counts->left_out++;
        return false;
    }
    if (diagnostic->rule) {
        size_t *count = SR_MAP_OBTAIN(arena, &counts->of_rule, diagnostic->rule, size_t);
        if (++*count > MOST_FOR_ONE_RULE) {
            return false;
        }
    }
    ++*shown;
    return true;
}

static void write_omissions(sr_buffer *out, const tally *counts, sr_severity severity) {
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

void sr_report_messages(sr_buffer *out, const sr_diagnostics *diagnostics, bool coloured) {
    sr_map groups = group_messages(out->arena, diagnostics);
    tally tallies[SR_ERROR + 1] = {0};
    SR_EACH(entry, groups.entries) {
        message *same = entry->value;
        if (admit(out->arena, &tallies[same->first->severity], same->first)) {
            sr_strings_sort(&same->targets);
            write_message(out, same, coloured);
        }
    }
    for (sr_severity severity = SR_NOTE; severity <= SR_ERROR; severity++) {
        write_omissions(out, &tallies[severity], severity);
    }
}
