/* A path that the project lacks may be meant for another project. It draws a warning only if the project has
   one that is nearly the same, as "src/legacy.F90" is for "src/legacy.f90" and for "legacy.F90". */
#include <string.h>

#include "lang/compile/linter.h"
#include "lang/domain/value.h"
#include "lang/support/path.h"

/* Paths of one kind. */
typedef struct {
    sr_map all; /* It is the set of them. */
    sr_map
        by_end; /* It maps each path, and each end of one that follows a "/", in lower case, to the path. */
    sr_suggester suggester;
} path_index;

typedef struct sr_project_paths {
    path_index sources, folders;
    path_index tops; /* These are the sources, the folders, and all that those lie in. */
} project_paths;

static bool add_path(sr_arena *arena, path_index *index, const char *path) {
    if (!sr_map_mark(arena, &index->all, path)) {
        return false;
    }
    SR_PUSH(arena, index->suggester.sorted, path);
    const char *end = sr_text_lower(arena, path);
    sr_map_set(arena, &index->by_end, end, path);
    for (end = strchr(end, '/'); end; end = strchr(end, '/')) {
        end++;
        if (!sr_map_find(&index->by_end, end)) {
            sr_map_set(arena, &index->by_end, end, path);
        }
    }
    return true;
}

static void add_paths(sr_arena *arena, path_index *index, path_index *tops, sr_strings paths) {
    SR_EACH(path, paths) {
        add_path(arena, index, *path);
        /* This ends at "." or "/", each of which is its own parent. */
        const char *top = *path;
        while (add_path(arena, tops, top)) {
            top = sr_path_parent(arena, top);
        }
    }
    sr_strings_sort_unique(&index->suggester.sorted);
}

/* Most rules name no path, so the project's are sorted only when one does. */
static project_paths *index_paths(sr_linter *linter) {
    if (!linter->paths) {
        project_paths *paths = SR_NEW(linter->arena, project_paths);
        add_paths(linter->arena, &paths->sources, &paths->tops, linter->project.sources);
        add_paths(linter->arena, &paths->folders, &paths->tops, linter->project.folders);
        sr_strings_sort_unique(&paths->tops.suggester.sorted);
        linter->paths = paths;
    }
    return linter->paths;
}

/* Returns the path that `written` was probably meant to be, or NULL. */
static const char *path_meant(sr_arena *arena, path_index *index, const char *written) {
    const char *longer = sr_map_get(&index->by_end, sr_text_lower(arena, written));
    if (longer) {
        return longer;
    }
    const char *nearest = sr_suggest_nearest(written, sr_suggest_candidates(&index->suggester, written));
    if (nearest && sr_suggest_distance(written, nearest) <= 1) {
        return nearest;
    }
    return NULL;
}

/* A site names folders such as "tests" for all projects, and one with only "src/tests" is no slip of its. */
static bool is_for_one_project(const sr_rules_file *file) {
    return !file->real_path || sr_text_equal(sr_path_name(file->real_path), "scorep.rules");
}

bool sr_lint_project_path(sr_linter *linter, const sr_compared_text *compared) {
    bool is_under = compared->comparison == SR_UNDER;
    bool names_source = compared->subject.kind == SR_SUBJECT_SOURCE && !is_under;
    if (linter->unit->file->shipped || (!names_source && !is_for_one_project(linter->unit->file)) ||
        (!is_under && !sr_lint_is_exact(compared))) {
        return false;
    }
    path_index *index = &index_paths(linter)->folders;
    if (is_under) {
        index = &linter->paths->tops;
    } else if (names_source) {
        index = &linter->paths->sources;
    }
    const char *written = sr_lint_tidy_path(linter->arena, compared->text);
    if (sr_map_find(&index->all, written)) {
        return false;
    }
    const char *meant = path_meant(linter->arena, index, written);
    if (!meant || (compared->comparison == SR_IN && sr_value_in_list(meant, written))) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_PATH, compared->span,
                   "no '%s' of the project is %s\"%s\"; did you mean \"%s\"?", compared->subject.name,
                   is_under ? "under " : "", compared->text, meant);
}
