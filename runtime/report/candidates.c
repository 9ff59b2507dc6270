#include "runtime/report/candidates.h"

#include <string.h>

#include "lang/support/utf8.h"
#include "runtime/report/cmake_code.h"
#include "runtime/system/quote.h"

enum {
    CANDIDATES_FORMAT = 1, /* The value of the member "format" in JSON. */
    LAST_COLUMN_WIDTH = 60 /* Single words in the table's last column are joined up to this width. */
};

static bool is_better(const sr_candidate *left, const sr_candidate *right) {
    if (left->lacks.count != right->lacks.count) {
        return left->lacks.count < right->lacks.count;
    }
    return sr_avoidances_are_lighter(left->avoidances, right->avoidances);
}

const sr_candidate *sr_candidates_best(sr_candidates candidates) {
    const sr_candidate *best = NULL;
    SR_EACH(candidate, candidates) {
        if (!best || is_better(candidate, best)) {
            best = candidate;
        }
    }
    return best;
}

/* Joins single words into short lines, and leaves each phrase a line of its own. */
static sr_strings fill_lines(sr_arena *arena, sr_strings items) {
    sr_strings lines = {0};
    bool last_has_words = false;
    SR_EACH(item, items) {
        bool is_word = !strchr(*item, ' ');
        if (is_word && last_has_words &&
            strlen(lines.items[lines.count - 1]) + strlen(*item) < LAST_COLUMN_WIDTH) {
            const char **last = &lines.items[lines.count - 1];
            *last = sr_text_format(arena, "%s %s", *last, *item);
        } else {
            SR_PUSH(arena, lines, *item);
        }
        last_has_words = is_word;
    }
    return lines;
}

/* The widths of the table's first two columns, in characters. */
typedef struct {
    size_t prefix, version;
} column_widths;

/* Returns what the first column shows: a value that --scorep takes for the installation. */
static const char *place_of(const sr_installation *installation) {
    if (installation->saved_summary) {
        return installation->saved_summary;
    }
    if (installation->module) {
        return installation->module;
    }
    return installation->prefix;
}

/* Returns the heading of that column. */
static const char *heading_of_places(sr_candidates candidates) {
    SR_EACH(candidate, candidates) {
        if (candidate->installation->module && !candidate->installation->saved_summary) {
            return "MODULE";
        }
    }
    return "PREFIX";
}

static size_t width_of(const char *text) {
    return sr_utf8_count(text, strlen(text));
}

static void widen_to_fit(size_t *width, const char *text) {
    if (width_of(text) > *width) {
        *width = width_of(text);
    }
}

static void write_row(sr_buffer *out, column_widths widths, const char *prefix, const char *version,
                      const char *rest) {
    sr_buffer_print(out, "%s%*s  %s%*s  %s\n", prefix, (int)(widths.prefix - width_of(prefix)), "", version,
                    (int)(widths.version - width_of(version)), "", rest);
}

/* Writes an installation's rows, with `items` in the last column, or `if_empty` if there are none. */
static void write_rows(sr_buffer *out, column_widths widths, const sr_installation *installation,
                       sr_strings items, const char *if_empty) {
    sr_strings lines = fill_lines(out->arena, items);
    if (lines.count == 0) {
        SR_PUSH(out->arena, lines, if_empty);
    }
    write_row(out, widths, place_of(installation), installation->version, lines.items[0]);
    for (size_t i = 1; i < lines.count; i++) {
        write_row(out, widths, "", "", lines.items[i]);
    }
}

void sr_candidates_write_text(sr_buffer *out, sr_candidates candidates, bool asked) {
    if (candidates.count == 0) {
        return;
    }
    column_widths widths = {width_of("PREFIX"), width_of("VERSION")};
    SR_EACH(candidate, candidates) {
        widen_to_fit(&widths.prefix, place_of(candidate->installation));
        widen_to_fit(&widths.version, candidate->installation->version);
    }
    write_row(out, widths, heading_of_places(candidates), "VERSION", asked ? "LACKS" : "HAS");
    const sr_candidate *best = sr_candidates_best(candidates);
    SR_EACH(candidate, candidates) {
        if (!asked) {
            write_rows(out, widths, candidate->installation, candidate->present, "nothing");
        } else if (candidate == best) {
            write_rows(out, widths, candidate->installation, candidate->lacks, "nothing (chosen)");
        } else {
            write_rows(out, widths, candidate->installation, candidate->lacks, "nothing");
        }
        SR_EACH(avoidance, candidate->avoidances) {
            const char *reason = sr_avoidance_describe(out->arena, avoidance);
            write_row(out, widths, "", "", sr_text_format(out->arena, "avoided: %s", reason));
        }
    }
}

/* Writes the member "avoided", if a rule avoids the candidate. */
static void write_avoidances(sr_buffer *out, sr_avoidances avoidances) {
    if (avoidances.count == 0) {
        return;
    }
    const char *separator = "";
    sr_buffer_add(out, ",\n   \"avoided\": [");
    SR_EACH(avoidance, avoidances) {
        sr_buffer_print(out, "%s{\"reason\": ", separator);
        sr_quote_json(out, avoidance->reason);
        sr_buffer_add(out, ", \"target\": ");
        sr_quote_json(out, avoidance->target);
        sr_buffer_add(out, ", \"rule\": ");
        sr_quote_json(out, avoidance->rule->name);
        sr_buffer_add_char(out, '}');
        separator = ", ";
    }
    sr_buffer_add_char(out, ']');
}

void sr_candidates_write_json(sr_buffer *out, sr_candidates candidates) {
    const char *separator = "";
    sr_buffer_print(out, "{\"format\": %d,\n \"installations\": [", CANDIDATES_FORMAT);
    SR_EACH(candidate, candidates) {
        sr_buffer_print(out, "%s\n  {\"prefix\": ", separator);
        sr_quote_json(out, candidate->installation->prefix);
        sr_buffer_add(out, ", \"version\": ");
        sr_quote_json(out, candidate->installation->version);
        if (candidate->installation->saved_summary) {
            sr_buffer_add(out, ", \"summary\": ");
            sr_quote_json(out, candidate->installation->saved_summary);
        }
        if (candidate->installation->module) {
            sr_buffer_add(out, ", \"module\": ");
            sr_quote_json(out, candidate->installation->module);
        }
        sr_buffer_print(out, ", \"fits\": %s", candidate->lacks.count == 0 ? "true" : "false");
        sr_buffer_add(out, ",\n   \"components\": ");
        sr_quote_json_list(out, candidate->present);
        sr_buffer_add(out, ",\n   \"lacks\": ");
        sr_quote_json_list(out, candidate->lacks);
        write_avoidances(out, candidate->avoidances);
        sr_buffer_add_char(out, '}');
        separator = ",";
    }
    sr_buffer_add(out, "]}\n");
}

bool sr_candidates_write_cmake(sr_buffer *out, sr_candidates candidates, sr_diagnostics *diagnostics) {
    const sr_candidate *best = sr_candidates_best(candidates);
    bool fits = best && best->lacks.count == 0;
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_FITS", fits ? "TRUE" : "FALSE");
    if (!best) {
        return true;
    }
    if (best->installation->saved_summary) {
        return sr_fail(diagnostics, "'%s' is a saved summary, and so has no programs for CMake to use",
                       best->installation->saved_summary);
    }
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_VERSION", best->installation->version);
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_SCOREP", best->installation->scorep_program);
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_CONFIG", best->installation->config_program);
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_INFO", best->installation->info_program);
    if (!sr_cmake_code_set_list(out, "SCOREP_RULES_FIND_PRESENT", best->present, diagnostics) ||
        !sr_cmake_code_set_list(out, "SCOREP_RULES_FIND_ABSENT", best->absent, diagnostics)) {
        return false;
    }
    sr_buffer table = {.arena = out->arena};
    sr_candidates_write_text(&table, candidates, true);
    sr_cmake_code_set(out, "SCOREP_RULES_FIND_TABLE",
                      sr_quote(out->arena, sr_quote_terminal, sr_buffer_text(&table)));
    return true;
}
