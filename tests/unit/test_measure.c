/* Reading what scorep-score prints, deciding a filter, and keeping the files that users edit. */
#include "tests/unit/unit.h"

#include <fnmatch.h>
#include <string.h>

#include "runtime/measure/screen.h"
#include "runtime/measure/tuned_files.h"

#define ESTIMATES                                                                                            \
    "\nEstimated aggregate size of event trace:                   149MB\n"                                   \
    "Estimated memory requirements (SCOREP_TOTAL_MEMORY):       151MB\n\n"

static const char named_score[] =
    ESTIMATES "flt     type  max_buf[B]    visits time[s] time[%] time/visit[us]  region\n"
              "         ALL 156,000,091 6,000,501    0.61   100.0           0.10  ALL\n"
              "\n"
              "         USR 156,000,000 6,000,000    0.30    49.2           0.05  int& at(int [2], int*)\n"
              "         COM      13,000       500    0.00     0.2           2.50  by  hand\n"
              "         MPI          26         1    0.31    50.6      310000.00  MPI_Init\n";

static const char mangled_score[] =
    ESTIMATES "flt     type  max_buf[B]    visits time[s] time[%] time/visit[us]  region\n"
              "         ALL 156,000,091 6,000,501    0.61   100.0           0.10  ALL\n"
              "\n"
              "         USR 156,000,000 6,000,000    0.30    49.2           0.05  _Z2atPiS_\n"
              "         COM      13,000       500    0.00     0.2           2.50  by\\ \\ hand\n"
              "         MPI          26         1    0.31    50.6      310000.00  MPI_Init\n";

/* A region whose visits take so many microseconds each. */
#define REGION(kind, label, count, microseconds)                                                             \
    {                                                                                                        \
        .type = (kind), .name = (label), .symbol = (label), .visits = (count),                               \
        .seconds = (count) * (microseconds) / 1e6                                                            \
    }

#define REGIONS(array) ((sr_regions){.items = (array), .count = SR_COUNT(array)})

static void assert_has(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("'%s' is not in:\n%s", part, text);
    }
}

static const char *filtered(sr_arena *arena, sr_regions regions) {
    sr_regions chosen = sr_overhead_judge(arena, regions, 0).to_filter;
    sr_strings names = {0};
    SR_EACH(region, chosen) {
        SR_PUSH(arena, names, region->name);
    }
    return sr_strings_join(arena, names, " ");
}

static void rows_become_regions(void **state) {
    sr_score score;
    assert_true(sr_score_parse(*state, named_score, &score));
    assert_true(sr_score_add_symbols(*state, mangled_score, &score));
    assert_int_equal(score.trace_bytes, 151 << 20);
    assert_int_equal(score.regions.count, 3);
    assert_string_equal(score.regions.items[0].name, "int& at(int [2], int*)");
    assert_string_equal(score.regions.items[0].symbol, "_Z2atPiS_");
    assert_int_equal(score.regions.items[0].visits, 6000000);
    assert_string_equal(score.regions.items[1].symbol, "by  hand");
    assert_float_equal(score.regions.items[1].seconds, 0.00125, 1e-7);
    assert_string_equal(score.regions.items[2].type, "MPI");
}

static void odd_scores_are_read_or_refused(void **state) {
    sr_score score;
    assert_true(sr_score_parse(*state,
                               ESTIMATES
                               "flt type max_buf[B] visits hits time[s] time[%] time/visit[us]  region\n\n"
                               "     USR 26 2,000,000 7 4.00 100.0 2.00  sampled\n"
                               "     USR 26 1 0 0.00 0.0 0.10  cut sho",
                               &score));
    assert_int_equal(score.regions.count, 1);
    assert_float_equal(score.regions.items[0].seconds, 4, 1e-7);
    assert_false(sr_score_add_symbols(*state, mangled_score, &score));
    assert_false(sr_score_parse(*state, "Usage: scorep-score [options] <profile>\n", &score));
}

static void short_functions_go_until_the_rest_cost_little(void **state) {
    sr_region regions[] = {REGION("USR", "solve", 100, 20000.0), REGION("USR", "rare", 20000, 0.06),
                           REGION("COM", "often", 2000000, 0.06), REGION("USR", "always", 10000000, 0.05)};
    assert_string_equal(filtered(*state, REGIONS(regions)), "always often");
    assert_float_equal(sr_overhead_judge(*state, REGIONS(regions), 0).overhead, 0.85, 0.01);
}

static void real_time_is_never_filtered(void **state) {
    sr_region kernel[] = {REGION("USR", "kernel", 50000000, 2.1)};
    assert_string_equal(filtered(*state, REGIONS(kernel)), "");
    sr_region wrapped[] = {REGION("USR", "wrapper", 100000, 0.06), REGION("USR", "work", 100000, 100.0),
                           REGION("USR", "tiny", 90000000, 0.05)};
    assert_string_equal(filtered(*state, REGIONS(wrapped)), "tiny");
    sr_region namesakes[] = {REGION("USR", "step", 90000000, 0.05), REGION("USR", "step", 10, 500000.0)};
    assert_string_equal(filtered(*state, REGIONS(namesakes)), "");
}

static void adapters_are_named_and_not_filtered(void **state) {
    sr_region regions[] = {REGION("IO", "fgetc", 9000000, 0.2), REGION("MPI", "MPI_Recv", 2000, 50.0),
                           REGION("USR", "main", 1, 2000000.0)};
    sr_overhead overhead = sr_overhead_judge(*state, REGIONS(regions), 0);
    assert_int_equal(overhead.to_filter.count, 0);
    assert_string_equal(sr_strings_join(*state, overhead.costly_types, " "), "IO");
}

static void a_filter_at_run_time_leaves_a_cost(void **state) {
    sr_region regions[] = {REGION("USR", "main", 1, 2500000.0)};
    sr_region hidden[] = {REGION("USR", "tiny", 100000000, 0.0)};
    assert_true(sr_overhead_judge(*state, REGIONS(regions), 0).overhead < 0.01);
    assert_float_equal(sr_overhead_with_hooks(REGIONS(regions), 0, REGIONS(hidden)), 1.5, 0.01);
}

static void waiting_for_a_processor_hides_no_overhead(void **state) {
    sr_region regions[] = {REGION("USR", "main", 1, 29.5e6), REGION("USR", "update", 2000000, 0.25)};
    assert_int_equal(sr_overhead_judge(*state, REGIONS(regions), 0).to_filter.count, 0);
    assert_int_equal(sr_overhead_judge(*state, REGIONS(regions), 4).to_filter.count, 1);
    /* This is the time of a launcher whose program ran elsewhere. */
    assert_int_equal(sr_overhead_judge(*state, REGIONS(regions), 0.5).to_filter.count, 0);
}

static void a_pattern_matches_only_its_symbol(void **state) {
    static const char *const symbols[] = {"plain_", "a b#c", "at[*]?!", "INCLUDE", "ends\\"};
    for (size_t i = 0; i < SR_COUNT(symbols); i++) {
        sr_region region[] = {REGION("USR", symbols[i], 1, 0.0)};
        sr_regions added = {0};
        const char *filter = sr_tuned_filter_add(*state, "", REGIONS(region), &added);
        const char *pattern =
            sr_text_split(*state, strstr(filter, "MANGLED ") + strlen("MANGLED "), "\n").items[0];
        assert_int_equal(fnmatch(pattern, symbols[i], 0), 0);
        assert_int_not_equal(fnmatch(pattern, "atxy!", 0), 0);
        assert_string_not_equal(pattern, "INCLUDE");
        assert_false(sr_text_ends(pattern, "\\"));
        assert_string_equal(sr_tuned_filter_add(*state, filter, REGIONS(region), &added), filter);
    }
}

static void edits_to_the_filter_last(void **state) {
    sr_region first[] = {REGION("USR", "keep", 9, 0.0), REGION("USR", "old", 8, 0.0)};
    sr_region second[] = {REGION("USR", "keep", 9, 0.0), REGION("USR", "kee", 7, 0.0)};
    sr_regions added = {0};
    const char *edited = sr_text_replace(*state, sr_tuned_filter_add(*state, "", REGIONS(first), &added),
                                         "    MANGLED keep", "#MANGLED keep");
    const char *filter = sr_tuned_filter_add(*state, edited, REGIONS(second), &added);
    assert_true(sr_text_starts(filter, edited));
    sr_regions in_force = sr_tuned_filter_regions(*state, filter);
    assert_int_equal(in_force.count, 2);
    assert_string_equal(in_force.items[0].name, "old");
    assert_int_equal(in_force.items[1].visits, 7);
}

static void edits_to_the_rules_last(void **state) {
    const char *rules = sr_tuned_rules_size_trace(*state, sr_tuned_rules_use_filter(*state, ""), 20);
    assert_has(rules, "=\"20M\"");
    rules = sr_text_format(*state, "%salways => --user", sr_tuned_rules_size_trace(*state, rules, 300));
    assert_has(rules, "=\"300M\"\nalways => --user");
    assert_string_equal(sr_tuned_rules_use_filter(*state, rules), rules);
    const char *own = sr_text_replace(*state, rules, "weak setenv SCOREP_TOTAL", "setenv SCOREP_TOTAL");
    assert_string_equal(sr_tuned_rules_size_trace(*state, own, 20), own);

    assert_null(sr_tuned_rules_drop_type(*state, &rules, "MPI"));
    assert_has(sr_tuned_rules_drop_type(*state, &rules, "IO"), "I/O is no longer recorded");
    assert_has(rules, "always => --user\n\n");
    rules = sr_text_replace(*state, rules, "tuned.io:", "# tuned.io:");
    assert_null(sr_tuned_rules_drop_type(*state, &rules, "IO"));
}

static void the_body_of_an_openmp_loop_is_computation(void **state) {
    sr_region regions[] = {REGION("OMP", "!$omp implicit barrier @a.c:9", 1, 1e6),
                           REGION("MPI", "MPI_Wait", 2, 1e6), REGION("OMP", "!$omp for @a.c:3", 1, 6e6),
                           REGION("COM", "main", 1, 1e6)};
    sr_buffer out = {.arena = *state};
    sr_screen_write_times(&out, REGIONS(regions));
    assert_has(sr_buffer_text(&out), "region\n       6.000  60.0%             1  !$omp for @a.c:3\n");
    assert_has(sr_buffer_text(&out), "Shares: computation 70%, MPI 20%, OpenMP 10%\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(rows_become_regions),
        UNIT_TEST(odd_scores_are_read_or_refused),
        UNIT_TEST(short_functions_go_until_the_rest_cost_little),
        UNIT_TEST(real_time_is_never_filtered),
        UNIT_TEST(adapters_are_named_and_not_filtered),
        UNIT_TEST(a_filter_at_run_time_leaves_a_cost),
        UNIT_TEST(waiting_for_a_processor_hides_no_overhead),
        UNIT_TEST(a_pattern_matches_only_its_symbol),
        UNIT_TEST(edits_to_the_filter_last),
        UNIT_TEST(edits_to_the_rules_last),
        UNIT_TEST(the_body_of_an_openmp_loop_is_computation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
