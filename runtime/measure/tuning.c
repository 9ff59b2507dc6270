#include "runtime/measure/tuning.h"

#include <string.h>

#include "lang/support/source.h"
#include "runtime/measure/tuned_files.h"

enum { MEBIBYTE = 1 << 20, LARGEST_FILE = 16 * MEBIBYTE };

/* A trace gets what scorep-score estimates and a quarter more, since runs differ. On top comes what Score-P
   has by default, which the profile needs. Score-P takes less than 4 GiB. */
enum { SPARE_PART = 4, DEFAULT_MEBIBYTES = 16, MOST_MEBIBYTES = 4095 };

bool sr_profiles_read(const char *scorep_program, sr_strings paths, double cpu_seconds, sr_profiles *profiles,
                      sr_diagnostics *diagnostics) {
    SR_EACH(path, paths) {
        sr_profile profile = {.path = *path};
        if (paths.count == 1) {
            profile.cpu_seconds = cpu_seconds;
        }
        if (!sr_score_read(scorep_program, *path, &profile.score, diagnostics)) {
            return false;
        }
        profile.overhead = sr_overhead_judge(diagnostics->arena, profile.score.regions, profile.cpu_seconds);
        SR_PUSH(diagnostics->arena, *profiles, profile);
    }
    return true;
}

const sr_profile *sr_profiles_longest(sr_profiles profiles) {
    const sr_profile *longest = profiles.items;
    SR_EACH(profile, profiles) {
        if (sr_regions_seconds(profile->score.regions) > sr_regions_seconds(longest->score.regions)) {
            longest = profile;
        }
    }
    return longest;
}

/* Returns the text of one of the two files, or "" if there is none yet. Reports and returns NULL on failure.
 */
static const char *read_text(const char *path, sr_diagnostics *diagnostics) {
    if (!sr_file_exists(path)) {
        return "";
    }
    const sr_source *source =
        sr_source_read(diagnostics->arena, path, SR_FILE_FOUND, LARGEST_FILE, diagnostics);
    if (!source) {
        return NULL;
    }
    return source->text;
}

/* However an editor has saved the file, it gets the one form that Score-P can read. */
static bool write_text(const char *path, const char *text, sr_diagnostics *diagnostics) {
    if (sr_text_equal(sr_file_read(diagnostics->arena, path, LARGEST_FILE, NULL), text)) {
        return true;
    }
    if (!sr_file_make_directories(sr_path_parent(diagnostics->arena, path)) ||
        !sr_file_write(path, text, strlen(text))) {
        return sr_fail(diagnostics, "cannot write '%s': %s", path, sr_file_strerror(errno));
    }
    return true;
}

static bool size_trace(const char *scorep_program, sr_profiles profiles, sr_tuning *tuning,
                       sr_diagnostics *diagnostics) {
    uint64_t most = 0;
    SR_EACH(profile, profiles) {
        uint64_t bytes = 0;
        if (!sr_score_trace_bytes(scorep_program, profile->path, tuning->filter_path, &bytes, diagnostics)) {
            return false;
        }
        if (bytes / MEBIBYTE > most) {
            most = bytes / MEBIBYTE;
        }
    }
    tuning->trace_is_too_big = most + DEFAULT_MEBIBYTES > MOST_MEBIBYTES;
    tuning->mebibytes = most + most / SPARE_PART + DEFAULT_MEBIBYTES;
    if (tuning->mebibytes > MOST_MEBIBYTES) {
        tuning->mebibytes = MOST_MEBIBYTES;
    }
    return true;
}

bool sr_tuning_decide(const char *scorep_program, sr_profiles profiles, const char *earlier,
                      const char *folder, sr_tuning *tuning, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    *tuning = (sr_tuning){.filter_path = sr_path_join(arena, folder, SR_TUNED_FILTER),
                          .rules_path = sr_path_join(arena, folder, SR_TUNED_RULES)};
    tuning->had_files = sr_file_exists(tuning->filter_path) || sr_file_exists(tuning->rules_path);
    tuning->was_carried_over = earlier && !tuning->had_files;
    const char *start = folder;
    if (tuning->was_carried_over) {
        start = earlier;
    }
    const char *filter = read_text(sr_path_join(arena, start, SR_TUNED_FILTER), diagnostics);
    const char *rules = read_text(sr_path_join(arena, start, SR_TUNED_RULES), diagnostics);
    if (!filter || !rules) {
        return false;
    }
    SR_EACH(profile, profiles) {
        filter = sr_tuned_filter_add(arena, filter, profile->overhead.to_filter, &tuning->filtered);
        SR_EACH(type, profile->overhead.costly_types) {
            const char *remark = sr_tuned_rules_drop_type(arena, &rules, *type);
            if (remark) {
                SR_PUSH(arena, tuning->remarks, remark);
            }
        }
    }
    /* Using a filter makes the whole program compile again, which an empty one is not worth. */
    if (!sr_tuned_filter_is_empty(arena, filter)) {
        rules = sr_tuned_rules_use_filter(arena, rules);
    }
    if (!write_text(tuning->filter_path, filter, diagnostics) ||
        !size_trace(scorep_program, profiles, tuning, diagnostics)) {
        return false;
    }
    return write_text(tuning->rules_path, sr_tuned_rules_size_trace(arena, rules, tuning->mebibytes),
                      diagnostics);
}

bool sr_tuning_reduces(const sr_tuning *tuning) {
    return tuning->filtered.count > 0 || tuning->remarks.count > 0 || tuning->has_returned;
}

sr_regions sr_tuning_all_filtered(sr_arena *arena, const char *folder) {
    sr_diagnostics unreported = {.arena = arena};
    return sr_tuned_filter_regions(arena,
                                   read_text(sr_path_join(arena, folder, SR_TUNED_FILTER), &unreported));
}

/* Whether one of the words, such as "NAME=VALUE", has the file for its value. `file` has its links resolved.
 */
static bool have_value(sr_arena *arena, sr_strings words, const char *file) {
    SR_EACH(word, words) {
        const char *equals = strchr(*word, '=');
        if (equals && sr_text_ends(equals, SR_TUNED_FILTER) &&
            sr_text_equal(sr_path_resolve(arena, equals + 1), file)) {
            return true;
        }
    }
    return false;
}

sr_filter_use sr_tuning_filter_use(sr_arena *arena, const sr_run_plan *plan, const char *folder) {
    const char *filter = sr_path_resolve(arena, sr_path_join(arena, folder, SR_TUNED_FILTER));
    sr_filter_use use = SR_FILTER_UNUSED;
    if (!filter) {
        return use;
    }
    SR_EACH(runnable, plan->runnables) {
        if (have_value(arena, runnable->arguments, filter)) {
            return SR_FILTER_AT_COMPILE_TIME;
        }
        if (have_value(arena, runnable->stored.environment, filter)) {
            use = SR_FILTER_AT_RUN_TIME;
        }
    }
    return use;
}
