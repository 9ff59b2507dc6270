#include "runtime/scorep/range.h"

#include <string.h>

#include "lang/domain/value.h"

/* Returns whether the text is one to four numbers with dots between them. */
static bool is_version(const char *text) {
    for (int parts = 1; parts <= 4; parts++) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || text[digits] != '.') {
            return digits > 0 && text[digits] == '\0';
        }
        text += digits + 1;
    }
    return false;
}

bool sr_range_parse(const char *text, sr_range *range, sr_diagnostics *diagnostics) {
    const char *dots = strstr(text, "...");
    *range = (sr_range){.lowest = text};
    if (dots) {
        range->lowest = sr_text_slice(diagnostics->arena, text, (size_t)(dots - text));
        range->highest = dots + strlen("...");
        if (*range->highest == '<') {
            range->excludes_highest = true;
            range->highest++;
        }
    }
    if (!is_version(range->lowest) || (range->highest && !is_version(range->highest))) {
        return sr_fail(diagnostics,
                       "'%s' is not a version range; write 8.1 for that or later, 8...9.2, or '8...<10'",
                       text);
    }
    if (!sr_range_holds(range, range->lowest)) {
        return sr_fail(diagnostics, "the version range '%s' is empty; put the lower version first", text);
    }
    return true;
}

bool sr_range_holds(const sr_range *range, const char *version) {
    if (sr_value_compare_versions(version, range->lowest) < 0) {
        return false;
    }
    if (!range->highest) {
        return true;
    }
    int order = sr_value_compare_versions(version, range->highest);
    return order < 0 || (order == 0 && !range->excludes_highest);
}
