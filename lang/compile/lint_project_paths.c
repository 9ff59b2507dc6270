/* A path that the project lacks may be meant for another project. It draws a warning only if the project has
   one that is nearly the same, as "src/legacy.F90" is for "src/legacy.f90" and for "legacy.F90". */
#include <string.h>

#include "lang/compile/linter.h"
#include "lang/domain/value.h"
#include "lang/support/file.h"

/* A shorter name is one edit away from too many others. */
enum { ONE_EDIT_LENGTH = 4 };

/* Paths of one kind. */
typedef struct {
    sr_map all; /* It is the set of them. */
    /* It maps each path, and each end of one that follows a "/", in lower case, to the path. */
    sr_map by_end;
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

/* Returns whether two paths differ only in their numbers, as the files of a family do. */
static bool are_numbered_alike(sr_arena *arena, const char *left, const char *right) {
    return sr_text_equal(sr_strings_join(arena, sr_text_split(arena, left, "0123456789"), ""),
                         sr_strings_join(arena, sr_text_split(arena, right, "0123456789"), ""));
}

/* Returns the path that `written` was probably meant to be, or NULL. */
static const char *path_meant(sr_arena *arena, path_index *index, const char *written) {
    if (sr_map_find(&index->all, written)) {
        return NULL;
    }
    const char *longer = sr_map_get(&index->by_end, sr_text_lower(arena, written));
    if (longer || strlen(sr_path_name(written)) < ONE_EDIT_LENGTH) {
        return longer;
    }
    const char *nearest = sr_suggest_nearest(written, sr_suggest_candidates(&index->suggester, written));
    if (nearest && sr_suggest_distance(written, nearest) <= 1 &&
        !are_numbered_alike(arena, written, nearest)) {
        return nearest;
    }
    return NULL;
}

static const char *find_like(const path_index *index, const char *glob) {
    SR_EACH(path, index->suggester.sorted) {
        if (sr_text_like(*path, glob)) {
            return *path;
        }
    }
    return NULL;
}

/* If a glob matches nothing, returns a path that it misses only by a folder at one of its ends, or by the
   case of a name. Otherwise returns NULL. */
static const char *path_missed(sr_arena *arena, path_index *index, const char *glob, bool may_lie_deeper) {
    if (find_like(index, glob)) {
        return NULL;
    }
    const char *missed = NULL;
    if (sr_text_starts(glob, "*/")) {
        const char *rest = glob + strlen("*/");
        missed = sr_map_get(&index->by_end, sr_text_lower(arena, rest));
        if (!missed && *rest != '*') {
            missed = find_like(index, rest);
        }
    } else if (may_lie_deeper) {
        missed = find_like(index, sr_text_format(arena, "*/%s", glob));
    }
    if (!missed && sr_text_ends(glob, "/*")) {
        missed = find_like(index, sr_path_parent(arena, glob));
    }
    return missed;
}

/* Returns whether the text was written with this project in mind. An entry of a list may come from another
   file than its test. */
static bool is_for_one_project(const sr_linter *linter, sr_span span) {
    const sr_rules_file *file = linter->unit->file;
    return span.source == file->source &&
           (!file->real_path || sr_text_equal(sr_path_name(file->real_path), "scorep.rules"));
}

/* Returns whether the statement takes care of the path by another of its texts, as ("test", "tests") does. */
static bool is_named_too(const sr_linter *linter, const char *path) {
    return sr_map_find(&linter->compared_texts, path) || sr_text_like_any(path, linter->compared_globs);
}

/* A path may be right although this configuration builds nothing of it. */
static bool is_among_the_files(const sr_linter *linter, const char *path) {
    const char *top = linter->project.source_directory;
    return top && sr_file_exists(sr_path_join(linter->arena, top, path));
}

static path_index *index_for(sr_linter *linter, const sr_compared_text *compared) {
    project_paths *paths = index_paths(linter);
    if (compared->comparison == SR_UNDER) {
        return &paths->tops;
    }
    if (compared->subject.kind == SR_SUBJECT_SOURCE) {
        return &paths->sources;
    }
    return &paths->folders;
}

bool sr_lint_project_path(sr_linter *linter, const sr_compared_text *compared) {
    bool is_own = is_for_one_project(linter, compared->span);
    /* A site's rule may say by another test which project it is about. */
    if (linter->unit->file->shipped || (!is_own && linter->statement->condition->kind == SR_CONDITION_AND)) {
        return false;
    }
    bool is_under = compared->comparison == SR_UNDER;
    const char *written = sr_lint_tidy_path(linter->arena, compared->text);
    const char *verb = "";
    const char *meant = NULL;
    /* A site names folders such as "tests" for all projects, and one with only "src/tests" is no slip of its.
     */
    if (compared->comparison == SR_LIKE && !sr_lint_is_exact(compared)) {
        verb = "like ";
        meant = path_missed(linter->arena, index_for(linter, compared), written, is_own);
    } else if (is_under && is_own) {
        verb = "under ";
        meant = path_meant(linter->arena, index_for(linter, compared), written);
    } else if (sr_lint_is_exact(compared) && (is_own || compared->subject.kind == SR_SUBJECT_SOURCE)) {
        meant = path_meant(linter->arena, index_for(linter, compared), written);
    }
    if (!meant || (compared->comparison == SR_IN && sr_value_in_list(meant, written)) ||
        is_named_too(linter, meant) || is_among_the_files(linter, written)) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_PATH, compared->span,
                   "no '%s' of the project is %s\"%s\"; did you mean \"%s\"?", compared->subject.name, verb,
                   compared->text, meant);
}
