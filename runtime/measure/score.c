/* The output has three parts, with blank lines between them: estimates, a row for each type, and a row for
   each region. The column "hits" is there only after sampling.

       Estimated memory requirements (SCOREP_TOTAL_MEMORY):       150MB

       flt     type  max_buf[B]    visits time[s] time[%] time/visit[us]  region
                ALL 156,000,091 6,000,003    0.61   100.0           0.10  ALL

                USR 156,000,000 6,000,000    0.30    49.2           0.05  int tiny(int) */
#include "runtime/measure/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/path.h"
#include "runtime/scorep/ask.h"

/* Seconds and microseconds for a visit both have two decimals, so below this many visits the second is the
   more exact. */
enum { VISITS_OF_EQUAL_PRECISION = 1000000 };

double sr_regions_seconds(sr_regions regions) {
    double seconds = 0;
    SR_EACH(region, regions) {
        seconds += region->seconds;
    }
    return seconds;
}

/* Returns the next word of a line, and moves the cursor to just behind it. */
static const char *take_word(sr_arena *arena, const char **cursor) {
    const char *start = *cursor + strspn(*cursor, " ");
    size_t length = strcspn(start, " ");
    *cursor = start + length;
    return sr_text_slice(arena, start, length);
}

/* Reads a number such as 6,000,003 or 0.61. Anything else counts as 0, as "nan" does in an empty profile. */
static double take_number(sr_arena *arena, const char **cursor) {
    static const double largest = 1e18;
    double number = strtod(sr_text_replace(arena, take_word(arena, cursor), ",", ""), NULL);
    if (!isfinite(number) || number < 0 || number > largest) {
        return 0;
    }
    return number;
}

/* Returns false for a line that is no row, such as the rest of a name with a line break. */
static bool parse_row(sr_arena *arena, const char *line, bool has_hits, sr_region *region) {
    if (!sr_text_starts(line, "    ")) {
        return false;
    }
    region->type = take_word(arena, &line);
    take_word(arena, &line);
    region->visits = (uint64_t)take_number(arena, &line);
    if (has_hits) {
        take_word(arena, &line);
    }
    region->seconds = take_number(arena, &line);
    take_word(arena, &line);
    double microseconds = take_number(arena, &line);
    if (region->visits > 0 && region->visits < VISITS_OF_EQUAL_PRECISION) {
        region->seconds = microseconds / 1e6 * (double)region->visits;
    }
    if (!sr_text_starts(line, "  ")) {
        return false;
    }
    region->name = line + 2;
    region->symbol = region->name;
    return true;
}

static bool parse_trace_bytes(const char *text, uint64_t *bytes) {
    static const char label[] = "Estimated memory requirements";
    static const char units[] = "kMGTPE";
    const char *line = strstr(text, label);
    if (!line || !strchr(line, ':')) {
        return false;
    }
    char *unit = NULL;
    *bytes = strtoull(strchr(line, ':') + 1, &unit, 10);
    if (*unit && strchr(units, *unit)) {
        int shift = 10 * (int)(strchr(units, *unit) - units + 1);
        if (*bytes > UINT64_MAX >> shift) {
            *bytes = UINT64_MAX;
        } else {
            *bytes <<= shift;
        }
    }
    return *bytes > 0;
}

bool sr_score_parse(sr_arena *arena, const char *text, sr_score *score) {
    *score = (sr_score){0};
    const char *heading = strstr(text, "\nflt ");
    if (!heading || !parse_trace_bytes(text, &score->trace_bytes)) {
        return false;
    }
    bool has_hits = strstr(sr_text_slice(arena, heading + 1, strcspn(heading + 1, "\n")), " hits ") != NULL;
    sr_strings lines = sr_text_split(arena, strstr(heading, "\n\n"), "\n");
    /* A very long list is cut off in the middle of a line. What is lost are the least visited regions. */
    if (lines.count > 0 && !sr_text_ends(text, "\n")) {
        lines.count--;
    }
    SR_EACH(line, lines) {
        sr_region region = {0};
        if (parse_row(arena, *line, has_hits, &region)) {
            SR_PUSH(arena, score->regions, region);
        }
    }
    return true;
}

/* scorep-score prints a symbol as a filter needs it, with a backslash before some characters. */
static const char *without_escapes(sr_arena *arena, const char *symbol) {
    sr_buffer plain = {.arena = arena};
    for (; *symbol; symbol++) {
        if (symbol[0] != '\\' || !symbol[1] || !strchr(" []*!", symbol[1])) {
            sr_buffer_add_char(&plain, *symbol);
        }
    }
    return sr_buffer_text(&plain);
}

bool sr_score_add_symbols(sr_arena *arena, const char *text, sr_score *score) {
    sr_score mangled;
    if (!sr_score_parse(arena, text, &mangled)) {
        return false;
    }
    if (mangled.regions.count < score->regions.count) { /* The two lists may be cut off at different rows. */
        score->regions.count = mangled.regions.count;
    }
    for (size_t i = 0; i < score->regions.count; i++) {
        sr_region *region = &score->regions.items[i];
        if (region->visits != mangled.regions.items[i].visits) {
            return false;
        }
        region->symbol = without_escapes(arena, mangled.regions.items[i].name);
    }
    return true;
}

/* Runs scorep-score with up to two options. Returns what it prints, or NULL after reporting a failure. */
static const char *run_score(const char *scorep_program, const char *first, const char *second,
                             const char *profile, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *program = sr_path_join(arena, sr_path_parent(arena, scorep_program), "scorep-score");
    sr_command command = {0};
    SR_PUSH(arena, command.arguments, program);
    SR_PUSH(arena, command.arguments, first);
    if (second) {
        SR_PUSH(arena, command.arguments, second);
    }
    SR_PUSH(arena, command.arguments, profile);
    sr_outcome outcome = sr_process_run(arena, &command);
    if (!outcome.problem) {
        return outcome.output;
    }
    const char *problem = outcome.problem;
    const char *reason = sr_ask_stated_reason(arena, &outcome);
    if (reason) {
        problem = sr_text_format(arena, "%s: %s", problem, reason);
    }
    sr_fail(diagnostics, "cannot read the profile '%s', as %s %s", profile, program, problem);
    return NULL;
}

static bool report_unknown_output(const char *profile, sr_diagnostics *diagnostics) {
    return sr_fail(diagnostics, "what scorep-score prints for '%s' is in no form that is known here",
                   profile);
}

bool sr_score_read(const char *scorep_program, const char *profile, sr_score *score,
                   sr_diagnostics *diagnostics) {
    const char *named = run_score(scorep_program, "-r", NULL, profile, diagnostics);
    if (!named) {
        return false;
    }
    const char *mangled = run_score(scorep_program, "-r", "-m", profile, diagnostics);
    if (!mangled) {
        return false;
    }
    if (!sr_score_parse(diagnostics->arena, named, score) ||
        !sr_score_add_symbols(diagnostics->arena, mangled, score)) {
        return report_unknown_output(profile, diagnostics);
    }
    return true;
}

bool sr_score_trace_bytes(const char *scorep_program, const char *profile, const char *filter,
                          uint64_t *bytes, sr_diagnostics *diagnostics) {
    const char *text = run_score(scorep_program, "-f", filter, profile, diagnostics);
    if (!text) {
        return false;
    }
    return parse_trace_bytes(text, bytes) || report_unknown_output(profile, diagnostics);
}
