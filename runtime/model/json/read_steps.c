/* An import spells out each step under "steps". A person rather gives "languages", "sources" and "flags",
   from which the steps follow: one compile group for each language, with those flags, and a link. */
#include "runtime/model/json/read_steps.h"

#include <string.h>

#include "runtime/system/quote.h"

/* The keys of "steps". Those of the languages are in the order of sr_language. */
static const char *const step_names[] = {"C", "CUDA", "CXX", "Fortran", "HIP", "link", NULL};
enum { LINK_STEP = SR_LANGUAGE_COUNT };

/* The suffixes by which CMake tells a source's language, from CMAKE_<LANG>_SOURCE_FILE_EXTENSIONS. */
static const char *const source_suffixes[SR_LANGUAGE_COUNT] = {
    [SR_C] = " c m ",
    [SR_CUDA] = " cu ",
    [SR_CXX] = " C M c++ cc cpp cxx mm mpp CPP ixx cppm ccm cxxm c++m ",
    [SR_FORTRAN] = " f F fpp FPP f77 F77 f90 F90 for For FOR f95 F95 f03 F03 f08 F08 ",
    [SR_HIP] = " hip "};

/* Projects list these files among their sources too, and nothing compiles them. */
static const char header_suffixes[] = " h H hh h++ hpp hxx cuh inc inl tpp txx ";

/* What the target's own "languages" and "sources" say of one language. */
typedef struct {
    bool is_used;
    sr_strings sources;
} language_use;

static void read_languages(sr_fields *fields, const cJSON *node, language_use *uses) {
    sr_strings names = sr_fields_texts(fields, node);
    SR_EACH(name, names) {
        sr_language language = SR_C;
        if (sr_fields_language(fields, node, *name, &language)) {
            uses[language].is_used = true;
        }
    }
}

static sr_strings read_paths(sr_fields *fields, const cJSON *node) {
    sr_strings paths = sr_fields_texts(fields, node);
    SR_EACH(path, paths) {
        *path = sr_fields_tidy_path(fields, *path);
    }
    return paths;
}

/* Whether the path's suffix is among the `suffixes`, each of which stands between two spaces. */
static bool has_suffix_among(const char *path, const char *suffixes) {
    const char *dot = strrchr(path, '.');
    if (!dot || !dot[1] || strchr(dot, ' ')) {
        return false;
    }
    size_t length = strlen(dot + 1);
    for (const char *at = strstr(suffixes, dot + 1); at; at = strstr(at + 1, dot + 1)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

/* Gives each of the target's "sources" to the language that its suffix stands for. */
static void read_sources(sr_fields *fields, const cJSON *node, language_use *uses) {
    sr_strings paths = read_paths(fields, node);
    SR_EACH(path, paths) {
        sr_language language = 0;
        while (language < SR_LANGUAGE_COUNT && !has_suffix_among(*path, source_suffixes[language])) {
            language++;
        }
        if (language < SR_LANGUAGE_COUNT) {
            uses[language].is_used = true;
            SR_PUSH(fields->arena, uses[language].sources, *path);
        } else if (!has_suffix_among(*path, header_suffixes)) {
            sr_fields_fail(fields, node,
                           "the suffix of '%s' stands for no language; leave it out, or list it under its "
                           "language in \"steps\"",
                           *path);
        }
    }
}

/* People write "-O2 -fopenmp" as one flag. */
static sr_strings split_flags(sr_arena *arena, sr_strings flags) {
    sr_strings words = {0};
    SR_EACH(flag, flags) {
        sr_quote_split(arena, *flag, &words);
    }
    return words;
}

/* Reads one object of "steps". Only that of a compile group may have sources. */
static sr_step read_step(sr_fields *fields, const cJSON *object, sr_language language, bool is_link) {
    enum { SOURCES, FLAGS, INHERITED_FLAGS, KEY_COUNT };
    static const char *const keys[KEY_COUNT + 1] = {
        [SOURCES] = "sources", [FLAGS] = "flags", [INHERITED_FLAGS] = "inherited_flags"};
    const cJSON *found[KEY_COUNT] = {0};
    size_t first_key = is_link ? FLAGS : SOURCES;
    sr_fields_pick(fields, object, keys + first_key, found + first_key);
    sr_step step = {.language = language};
    step.flags = sr_fields_texts(fields, found[FLAGS]);
    step.inherited_flags = sr_fields_texts(fields, found[INHERITED_FLAGS]);
    step.sources = read_paths(fields, found[SOURCES]);
    return step;
}

/* Adds the groups of a language, which "steps" gives as one object or as a list of them. */
static void read_groups(sr_fields *fields, const cJSON *node, sr_language language, sr_steps *groups) {
    if (!cJSON_IsArray(node) || !node->child) {
        SR_PUSH(fields->arena, *groups, read_step(fields, node, language, false));
        return;
    }
    for (const cJSON *object = node->child; object; object = object->next) {
        SR_PUSH(fields->arena, *groups, read_step(fields, object, language, false));
    }
}

/* Sorts the sources of a language's groups, and reports at `node` each that is in more than one. */
static void check_sources(sr_fields *fields, const cJSON *node, sr_steps groups) {
    sr_arena scratch = {0};
    sr_map seen = {0};
    SR_EACH(group, groups) {
        sr_strings_sort_unique(&group->sources);
        SR_EACH(path, group->sources) {
            if (groups.count > 1 && !sr_map_mark(&scratch, &seen, *path)) {
                sr_fields_fail(fields, node, "'%s' is in two groups", *path);
            }
        }
    }
    sr_arena_free(&scratch);
}

/* Returns the language that CMake would link with, given those that the target has. */
static sr_language choose_link_language(sr_steps compiles) {
    static const sr_language by_preference[] = {SR_HIP, SR_CXX, SR_FORTRAN, SR_CUDA};
    for (size_t i = 0; i < SR_COUNT(by_preference); i++) {
        SR_EACH(group, compiles) {
            if (group->language == by_preference[i]) {
                return group->language;
            }
        }
    }
    return SR_C;
}

/* Fills in the target's compile groups. `steps` has the members of its "steps", by language. */
static void read_compiles(sr_fields *fields, sr_step_members members, const cJSON *const *steps,
                          sr_target *target) {
    language_use uses[SR_LANGUAGE_COUNT] = {0};
    read_languages(fields, members.languages, uses);
    read_sources(fields, members.sources, uses);
    sr_strings flags = {0};
    if (!members.steps) {
        flags = split_flags(fields->arena, sr_fields_texts(fields, members.flags));
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        size_t first = target->compiles.count;
        if (steps[language]) {
            read_groups(fields, steps[language], language, &target->compiles);
        } else if (uses[language].is_used) {
            SR_PUSH(fields->arena, target->compiles, (sr_step){.language = language, .flags = flags});
        } else {
            continue;
        }
        sr_steps groups = sr_steps_of_language(target->compiles, first);
        sr_strings_append(fields->arena, &groups.items[0].sources, uses[language].sources);
        check_sources(fields, steps[language], groups);
    }
    if (target->compiles.count == 0 && !members.languages && !members.steps) {
        SR_PUSH(fields->arena, target->compiles, (sr_step){.language = SR_C, .flags = flags});
    }
}

void sr_model_read_steps(sr_fields *fields, sr_step_members members, sr_target *target) {
    const cJSON *steps[SR_COUNT(step_names)] = {0};
    sr_fields_pick(fields, members.steps, step_names, steps);
    read_compiles(fields, members, steps, target);
    sr_language language = choose_link_language(target->compiles);
    sr_fields_language(fields, members.link_language, sr_fields_text(fields, members.link_language),
                       &language);
    if (members.steps) {
        target->link = read_step(fields, steps[LINK_STEP], language, true);
    } else {
        /* The target's own flags are its "flags" and those among its "links". */
        target->link =
            (sr_step){.language = language, .flags = split_flags(fields->arena, target->own.flags)};
    }
}
