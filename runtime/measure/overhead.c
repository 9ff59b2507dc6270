/* Each visit to a region costs about the same, so the overhead follows from the visits, and the plain run's
   time from the profile's less that overhead.

   The most visited of the short functions are filtered first, and only until the rest cost little. That also
   protects a function that does little itself but calls something long. A profile shows it as short, as it
   counts only its own time, but its visits are too few to matter beside the time that they lead to. */
#include "runtime/measure/overhead.h"

#include <string.h>

#include "lang/support/map.h"

/* What a visit costs at most on today's processors, in seconds. The adapters for MPI, OpenMP and I/O do more
   than a function's hooks. */
static const double function_cost = 0.15e-6;
static const double adapter_cost = 0.3e-6;

/* A function that is filtered at run time still calls its hooks, which look it up and return. */
static const double filtered_cost = 0.015e-6;

/* A region that spends this many seconds in a visit takes real time, and is never filtered. */
static const double real_time = 2e-6;

/* Filtering ends when the short functions that remain have this overhead together, or the next one has that
   much by itself. */
static const double overhead_to_leave = 0.02;
static const double negligible_overhead = 0.0005;

/* Where the overhead is nearly all of the time, the difference says little. It is taken to be this at most.
 */
static const double largest_overhead = 50;

/* seconds_of_run explains this. */
static const double least_share_of_processor = 0.1;

/* Below this many visits, an average says little and a filter gains nothing. */
enum { FEW_VISITS = 1000 };

bool sr_region_is_own_code(const sr_region *region) {
    return sr_text_equal(region->type, "USR") || sr_text_equal(region->type, "COM");
}

static bool is_short_and_frequent(const sr_region *region) {
    return region->visits >= FEW_VISITS && region->seconds < real_time * (double)region->visits;
}

/* About half of a visit's cost counts as the region's own time, and the other half as its caller's. So the
   shortest function shows if the machine is faster than assumed. */
static double cost_of_a_function_visit(sr_regions regions) {
    double cost = function_cost;
    SR_EACH(region, regions) {
        if (sr_region_is_own_code(region) && is_short_and_frequent(region) && region->seconds > 0 &&
            2 * region->seconds < cost * (double)region->visits) {
            cost = 2 * region->seconds / (double)region->visits;
        }
    }
    return cost;
}

static double seconds_lost_in(const sr_region *region, double visit_cost) {
    if (sr_region_is_own_code(region)) {
        return (double)region->visits * visit_cost;
    }
    return (double)region->visits * adapter_cost;
}

static int compare_by_visits(const void *left_item, const void *right_item) {
    const sr_region *left = left_item;
    const sr_region *right = right_item;
    if (left->visits > right->visits) {
        return -1;
    }
    if (left->visits < right->visits) {
        return 1;
    }
    return strcmp(left->symbol, right->symbol);
}

/* Returns the short and frequent functions, the most visited first. Static functions of several files may
   share a symbol, and a filter cannot remove one of them without a long namesake. */
static sr_regions find_candidates(sr_arena *arena, sr_regions regions) {
    sr_map long_symbols = {0};
    SR_EACH(region, regions) {
        if (region->seconds >= real_time * (double)region->visits) {
            sr_map_mark(arena, &long_symbols, region->symbol);
        }
    }
    sr_regions candidates = {0};
    SR_EACH(region, regions) {
        if (sr_region_is_own_code(region) && is_short_and_frequent(region) && *region->symbol &&
            !sr_map_find(&long_symbols, region->symbol)) {
            SR_PUSH(arena, candidates, *region);
        }
    }
    SR_SORT(candidates, compare_by_visits);
    return candidates;
}

static void choose_filter(sr_arena *arena, sr_regions regions, double overhead_of_a_visit,
                          sr_overhead *result) {
    sr_regions candidates = find_candidates(arena, regions);
    double remaining = 0;
    SR_EACH(region, candidates) {
        remaining += (double)region->visits * overhead_of_a_visit;
    }
    SR_EACH(region, candidates) {
        double own = (double)region->visits * overhead_of_a_visit;
        if (remaining <= overhead_to_leave || own < negligible_overhead) {
            break;
        }
        SR_PUSH(arena, result->to_filter, *region);
        remaining -= own;
    }
}

static sr_strings find_costly_types(sr_arena *arena, sr_regions regions, double plain_seconds) {
    sr_map seconds_by_type = {0};
    SR_EACH(region, regions) {
        if (!sr_region_is_own_code(region) && is_short_and_frequent(region)) {
            *SR_MAP_OBTAIN(arena, &seconds_by_type, region->type, double) += seconds_lost_in(region, 0);
        }
    }
    sr_strings types = {0};
    SR_EACH(entry, seconds_by_type.entries) {
        if (*(const double *)entry->value > SR_LITTLE_OVERHEAD * plain_seconds) {
            SR_PUSH(arena, types, entry->key);
        }
    }
    return types;
}

static double seconds_lost_in_all(sr_regions regions) {
    double visit_cost = cost_of_a_function_visit(regions);
    double seconds = 0;
    SR_EACH(region, regions) {
        seconds += seconds_lost_in(region, visit_cost);
    }
    return seconds;
}

/* A profile counts the time on the clock, which on a busy login node is mostly that of waiting for a
   processor. The overhead would then look too small. A run that has used hardly any time here took place on
   other nodes. */
static double seconds_of_run(sr_regions regions, double cpu_seconds) {
    double on_the_clock = sr_regions_seconds(regions);
    if (cpu_seconds < on_the_clock && cpu_seconds > least_share_of_processor * on_the_clock) {
        return cpu_seconds;
    }
    return on_the_clock;
}

static double seconds_of_plain_run(sr_regions regions, double cpu_seconds, double lost_seconds) {
    double seconds = seconds_of_run(regions, cpu_seconds) - lost_seconds;
    if (seconds < lost_seconds / largest_overhead) {
        return lost_seconds / largest_overhead;
    }
    return seconds;
}

double sr_overhead_with_hooks(sr_regions regions, double cpu_seconds, sr_regions filtered) {
    double lost_seconds = seconds_lost_in_all(regions);
    SR_EACH(region, filtered) {
        lost_seconds += (double)region->visits * filtered_cost;
    }
    if (lost_seconds <= 0) {
        return 0;
    }
    return lost_seconds / seconds_of_plain_run(regions, cpu_seconds, lost_seconds);
}

sr_overhead sr_overhead_judge(sr_arena *arena, sr_regions regions, double cpu_seconds) {
    double lost_seconds = seconds_lost_in_all(regions);
    if (sr_regions_seconds(regions) <= 0 || lost_seconds <= 0) {
        return (sr_overhead){0};
    }
    double plain_seconds = seconds_of_plain_run(regions, cpu_seconds, lost_seconds);
    sr_overhead result = {.overhead = lost_seconds / plain_seconds};
    choose_filter(arena, regions, cost_of_a_function_visit(regions) / plain_seconds, &result);
    result.costly_types = find_costly_types(arena, regions, plain_seconds);
    return result;
}
