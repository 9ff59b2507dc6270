/* The hook writes entries of three fields: a kind, a name and a value. Each field ends with two control
   characters. The last entry is of the kind "end". */
#include "runtime/cmake/apply/build_rules.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/apply/own_scorep.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"
#include "runtime/system/compiler_cache.h"

enum { LARGEST_BUILD_RULES = 256 << 20 };

/* Returns the next field and moves `*text` behind it, or returns NULL if no whole field is left. */
static const char *take_field(sr_arena *arena, const char **text) {
    static const char terminator[] = "\x1f\x1e";
    const char *end = strstr(*text, terminator);
    if (!end) {
        return NULL;
    }
    const char *field = sr_text_slice(arena, *text, (size_t)(end - *text));
    *text = end + strlen(terminator);
    return field;
}

static void add_entry(sr_arena *arena, const char *kind, const char *name, const char *value,
                      sr_build_rules *rules) {
    if (sr_text_equal(kind, "compiler")) {
        SR_PUSH(arena, rules->compilers, name);
    } else if (sr_text_equal(kind, "launcher")) {
        SR_PUSH(arena, rules->launchers, name);
    } else if (sr_text_equal(kind, "outer-launcher")) {
        SR_PUSH(arena, rules->outer_launchers, name);
    } else if (sr_text_equal(kind, "foreign-rule")) {
        sr_foreign_rule rule = {name, sr_text_split(arena, value, ";")};
        sr_strings_sort_unique(&rule.targets);
        SR_PUSH(arena, rules->foreign_rules, rule);
    } else if (sr_text_equal(kind, "foreign-object")) {
        sr_map_set(arena, &rules->foreign_objects, name, value);
    } else if (sr_text_equal(kind, "tree")) {
        rules->build_directory = name;
    } else if (sr_text_equal(kind, "checked-late")) {
        rules->is_checked_late = true;
    } else if (sr_text_equal(kind, "no-code-model")) {
        rules->lacks_code_model = true;
    } else if (sr_text_equal(kind, "external")) {
        SR_PUSH(arena, rules->external_projects, (sr_external_project){name, value, "", {0}});
    } else if (sr_text_equal(kind, "external-stamps") && rules->external_projects.count > 0) {
        rules->external_projects.items[rules->external_projects.count - 1].stamp_directory = value;
    } else if (sr_text_equal(kind, "external-environment") && rules->external_projects.count > 0) {
        rules->external_projects.items[rules->external_projects.count - 1].environment =
            sr_text_split(arena, value, ";");
    } else if (sr_text_equal(kind, "foreign-project")) {
        SR_PUSH(arena, rules->foreign_projects, name);
    } else if (sr_text_equal(kind, "left-alone")) {
        rules->left_alone = sr_text_split(arena, value, ";");
        sr_strings_sort_unique(&rules->left_alone);
    }
}

bool sr_build_rules_parse(sr_arena *arena, const char *text, sr_build_rules *rules) {
    *rules = (sr_build_rules){0};
    while (true) {
        const char *kind = take_field(arena, &text);
        const char *name = take_field(arena, &text);
        const char *value = take_field(arena, &text);
        if (!value) {
            *rules = (sr_build_rules){0};
            return false;
        }
        if (sr_text_equal(kind, "end")) {
            rules->is_whole = true;
            return true;
        }
        add_entry(arena, kind, name, value, rules);
    }
}

bool sr_build_rules_read(const sr_tree *tree, sr_build_rules *rules) {
    const char *path = sr_stored_path(tree->arena, tree->build_directory, SR_STORED_RULES);
    const char *text = sr_file_read(tree->arena, path, LARGEST_BUILD_RULES, NULL);
    if (!text || !sr_build_rules_parse(tree->arena, text, rules) ||
        !sr_bounds_is_same_folder(tree->arena, rules->build_directory, tree->build_directory)) {
        *rules = (sr_build_rules){0};
    }
    return rules->is_whole;
}

/* What one launcher holds. */
typedef struct {
    const char *line;  /* It is the launcher as a command, for messages. */
    const char *cache; /* It is the name of a compiler cache in it, or NULL. */
    bool runs_scorep;
    bool has_old_kokkos; /* It has Kokkos's launcher in the form that names no wrapper. */
    bool is_known;       /* It is only CTest's or Kokkos's, which need no remark. */
} launcher_contents;

static launcher_contents examine(sr_arena *arena, const char *launcher) {
    launcher_contents contents = {.line = sr_text_replace(arena, launcher, ";", " ")};
    sr_strings words = sr_text_split(arena, launcher, " ;\"'");
    contents.is_known = words.count == 0 || sr_strings_have(words, "--launch");
    for (size_t i = 0; i < words.count; i++) {
        const char *name = sr_path_name(words.items[i]);
        if (sr_compiler_cache_is_named(name)) {
            contents.cache = name;
        } else if (sr_own_scorep_is_run_by(arena, words.items[i])) {
            contents.runs_scorep = true;
        } else if (sr_text_equal(name, "kokkos_launch_compiler")) {
            contents.has_old_kokkos = words.count - i < 3;
            contents.is_known = contents.is_known || i == 0;
        }
    }
    return contents;
}

static bool check_launcher(const char *launcher, bool is_outer, sr_map *said, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    launcher_contents contents = examine(arena, launcher);
    if (contents.runs_scorep) {
        return sr_fail(
            diagnostics,
            "the launcher '%s' runs Score-P already, and twice does not link: configure without it",
            contents.line);
    }
    if (contents.has_old_kokkos || (is_outer && strstr(launcher, "kokkos_launch_compiler"))) {
        return sr_fail(diagnostics,
                       "the launcher '%s' would no longer redirect to nvcc_wrapper: configure with "
                       "-DCMAKE_CXX_COMPILER=/path/to/nvcc_wrapper",
                       contents.line);
    }
    if (contents.cache && is_outer) {
        return sr_fail(
            diagnostics,
            "%s cannot see what Score-P adds to a command, and cannot be taken out of the launcher "
            "'%s': configure without it",
            contents.cache, contents.line);
    }
    if (contents.cache && sr_map_mark(arena, said, contents.cache)) {
        sr_diagnose(diagnostics, SR_NOTE,
                    "%s is left out of instrumented commands: it cannot see what Score-P adds to them",
                    contents.cache);
    } else if (!contents.cache && !contents.is_known) {
        sr_diagnose(diagnostics, SR_NOTE, "the launcher '%s' now runs in front of Score-P", contents.line);
    }
    return true;
}

bool sr_build_rules_check_launchers(const sr_build_rules *rules, sr_diagnostics *diagnostics) {
    sr_map said = {0};
    SR_EACH(launcher, rules->launchers) {
        if (!check_launcher(*launcher, false, &said, diagnostics)) {
            return false;
        }
    }
    SR_EACH(launcher, rules->outer_launchers) {
        if (!check_launcher(*launcher, true, &said, diagnostics)) {
            return false;
        }
    }
    return true;
}
