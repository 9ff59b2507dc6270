#include "runtime/measure/screen.h"

#include <inttypes.h>
#include <string.h>

#include "lang/support/map.h"

enum { MOST_REGIONS = 10, MOST_FUNCTIONS = 5, WIDEST_NAME = 72 };

/* Cuts a long name, as those of C++ are, between two characters. */
static const char *shorten(sr_arena *arena, const char *name) {
    static const char dots[] = "...";
    if (strlen(name) <= WIDEST_NAME) {
        return name;
    }
    size_t length = WIDEST_NAME - strlen(dots);
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) {
        length--;
    }
    return sr_text_format(arena, "%.*s%s", (int)length, name, dots);
}

static int compare_by_time(const void *left_item, const void *right_item) {
    const sr_region *left = left_item;
    const sr_region *right = right_item;
    if (left->seconds > right->seconds) {
        return -1;
    }
    if (left->seconds < right->seconds) {
        return 1;
    }
    return strcmp(left->name, right->name);
}

/* Returns what the region's time is spent on. The time of an OpenMP loop is that of the program's own
   statements in it, so only the constructs in which threads start or wait count as OpenMP's. */
static const char *activity_of(const sr_region *region) {
    static const char *const bodies[] = {"!$omp parallel*", "!$omp for*",      "!$omp do*",
                                         "!$omp *sblock*",  "!$omp section *", "!$omp master*",
                                         "!$omp task *",    "!$omp workshare*"};
    /* Score-P's own region stands for the time outside of all instrumented functions. */
    if (sr_region_is_own_code(region) || sr_text_equal(region->type, "SCOREP")) {
        return "computation";
    }
    if (!sr_text_equal(region->type, "OMP")) {
        return region->type;
    }
    for (size_t i = 0; i < SR_COUNT(bodies); i++) {
        if (sr_text_like(region->name, bodies[i])) {
            return "computation";
        }
    }
    return "OpenMP";
}

static void write_shares(sr_buffer *out, sr_regions regions, double all_seconds) {
    static const char *const always_shown[] = {"computation", "MPI", "OpenMP"};
    sr_map seconds = {0};
    for (size_t i = 0; i < SR_COUNT(always_shown); i++) {
        SR_MAP_OBTAIN(out->arena, &seconds, always_shown[i], double);
    }
    SR_EACH(region, regions) {
        *SR_MAP_OBTAIN(out->arena, &seconds, activity_of(region), double) += region->seconds;
    }
    sr_strings shares = {0};
    SR_EACH(entry, seconds.entries) {
        double percent = 100 * *(const double *)entry->value / all_seconds;
        SR_PUSH(out->arena, shares, sr_text_format(out->arena, "%s %.0f%%", entry->key, percent));
    }
    sr_buffer_print(out, "Shares: %s\n", sr_strings_join(out->arena, shares, ", "));
}

void sr_screen_write_times(sr_buffer *out, sr_regions regions) {
    sr_regions sorted = {0};
    double all_seconds = sr_regions_seconds(regions);
    SR_EACH(region, regions) {
        SR_PUSH(out->arena, sorted, *region);
    }
    if (all_seconds <= 0) {
        sr_buffer_add(out, "The profile holds no time.\n");
        return;
    }
    SR_SORT(sorted, compare_by_time);
    sr_buffer_print(out, "Where the time goes, of %.3f s in all threads and processes:\n", all_seconds);
    sr_buffer_add(out, "     seconds  share        visits  region\n");
    for (size_t i = 0; i < sorted.count && i < MOST_REGIONS; i++) {
        const sr_region *region = &sorted.items[i];
        sr_buffer_print(out, "%12.3f %5.1f%% %13" PRIu64 "  %s\n", region->seconds,
                        100 * region->seconds / all_seconds, region->visits,
                        shorten(out->arena, region->name));
    }
    write_shares(out, regions, all_seconds);
}

void sr_screen_write_functions(sr_buffer *out, const char *label, sr_regions functions) {
    if (functions.count == 0) {
        sr_buffer_print(out, "%s: nothing\n", label);
        return;
    }
    sr_buffer_print(out, "%s: %zu short function%s\n", label, functions.count,
                    sr_text_plural(functions.count));
    for (size_t i = 0; i < functions.count && i < MOST_FUNCTIONS; i++) {
        sr_buffer_print(out, "  %s\n", shorten(out->arena, functions.items[i].name));
    }
    if (functions.count > MOST_FUNCTIONS) {
        sr_buffer_print(out, "  and %zu more\n", functions.count - MOST_FUNCTIONS);
    }
}

void sr_screen_write_tuning(sr_buffer *out, const sr_tuning *tuning) {
    sr_screen_write_functions(out, "Newly filtered", tuning->filtered);
    SR_EACH(remark, tuning->remarks) {
        sr_buffer_print(out, "%s\n", *remark);
    }
}

const char *sr_screen_overhead(sr_arena *arena, double overhead) {
    if (overhead < 0.01) {
        return "under 1%";
    }
    if (overhead > 2) { /* The plain run's time is then a small difference of two large ones. */
        return "over 200%";
    }
    return sr_text_format(arena, "about %.0f%%", 100 * overhead);
}
