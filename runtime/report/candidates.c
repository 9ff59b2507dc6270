#include "runtime/report/candidates.h"

#include <string.h>

#include "lang/base/utf8.h"
#include "runtime/report/report.h"
#include "runtime/system/quote.h"

enum { CANDIDATES_FORMAT = 1, LONGEST_LIST = 60 };

const sr_candidate *sr_candidates_best(sr_candidates candidates) {
    const sr_candidate *best = NULL;
    SR_EACH(candidate, candidates) {
        best = !best || candidate->lacks.count < best->lacks.count ? candidate : best;
    }
    return best;
}

/* Joins single words into short lines, and leaves each phrase a line of its own. */
static sr_strings fill_lines(sr_arena *arena, sr_strings items) {
    sr_strings lines = {0};
    const char **open = NULL;
    SR_EACH(item, items) {
        bool is_word = !strchr(*item, ' ');
        if (open && is_word && strlen(*open) + strlen(*item) < LONGEST_LIST) {
            *open = sr_text_format(arena, "%s %s", *open, *item);
        } else {
            SR_PUSH(arena, lines, *item);
            open = is_word ? &lines.items[lines.count - 1] : NULL;
        }
    }
    return lines;
}

typedef struct {
    size_t prefix, version;
} column_widths;

static size_t width_of(const char *text) {
    return sr_utf8_count(text, strlen(text));
}

static void write_row(sr_buffer *out, column_widths widths, const char *prefix, const char *version,
                      const char *rest) {
    sr_buffer_print(out, "%s%*s  %s%*s  %s\n", prefix, (int)(widths.prefix - width_of(prefix)), "", version,
                    (int)(widths.version - width_of(version)), "", rest);
}

void sr_candidates_text(sr_buffer *out, sr_candidates candidates, bool asked) {
    column_widths widths = {width_of("PREFIX"), width_of("VERSION")};
    SR_EACH(candidate, candidates) {
        size_t prefix = width_of(candidate->installation->prefix);
        size_t version = width_of(candidate->installation->version);
        widths.prefix = prefix > widths.prefix ? prefix : widths.prefix;
        widths.version = version > widths.version ? version : widths.version;
    }
    if (candidates.count > 0) {
        write_row(out, widths, "PREFIX", "VERSION", asked ? "LACKS" : "HAS");
    }
    const sr_candidate *best = sr_candidates_best(candidates);
    SR_EACH(candidate, candidates) {
        sr_strings lines = fill_lines(out->arena, asked ? candidate->lacks : candidate->present);
        const char *nothing = asked && candidate == best ? "nothing (chosen)" : "nothing";
        write_row(out, widths, candidate->installation->prefix, candidate->installation->version,
                  lines.count > 0 ? lines.items[0] : nothing);
        for (size_t i = 1; i < lines.count; i++) {
            write_row(out, widths, "", "", lines.items[i]);
        }
    }
}

void sr_candidates_json(sr_buffer *out, sr_candidates candidates) {
    sr_buffer_print(out, "{\"format\": %d,\n \"installations\": [", CANDIDATES_FORMAT);
    SR_EACH(candidate, candidates) {
        sr_buffer_print(out, "%s\n  {\"prefix\": ", candidate == candidates.items ? "" : ",");
        sr_quote_json(out, candidate->installation->prefix);
        sr_buffer_add(out, ", \"version\": ");
        sr_quote_json(out, candidate->installation->version);
        sr_buffer_print(out,
                        ", \"fits\": %s,\n   \"components\": ", candidate->lacks.count ? "false" : "true");
        sr_quote_json_list(out, candidate->present);
        sr_buffer_add(out, ",\n   \"lacks\": ");
        sr_quote_json_list(out, candidate->lacks);
        sr_buffer_add_char(out, '}');
    }
    sr_buffer_add(out, "]}\n");
}

static void set_text(sr_buffer *out, const char *name, const char *text) {
    sr_buffer_print(out, "set(%s %s)\n", name, sr_quote(out->arena, sr_quote_cmake, text));
}

bool sr_candidates_cmake(sr_buffer *out, sr_candidates candidates, sr_diagnostics *diagnostics) {
    const sr_candidate *best = sr_candidates_best(candidates);
    set_text(out, "SCOREP_RULES_FIND_FITS", best && best->lacks.count == 0 ? "TRUE" : "FALSE");
    if (!best) {
        return true;
    }
    set_text(out, "SCOREP_RULES_FIND_VERSION", best->installation->version);
    set_text(out, "SCOREP_RULES_FIND_SCOREP", best->installation->scorep_program);
    set_text(out, "SCOREP_RULES_FIND_CONFIG", best->installation->config_program);
    set_text(out, "SCOREP_RULES_FIND_INFO", best->installation->info_program);
    if (!sr_report_cmake_list(out, "SCOREP_RULES_FIND_PRESENT", best->present, diagnostics) ||
        !sr_report_cmake_list(out, "SCOREP_RULES_FIND_ABSENT", best->absent, diagnostics)) {
        return false;
    }
    sr_buffer table = {.arena = out->arena};
    sr_candidates_text(&table, candidates, true);
    set_text(out, "SCOREP_RULES_FIND_TABLE", sr_quote(out->arena, sr_quote_terminal, sr_buffer_text(&table)));
    return true;
}
