/* The File API names the objects of an object library only. So the others are worked out as CMake does, in
   cmLocalGenerator::GetObjectFileNameWithoutTarget. For the target `core` of the directory `lib`:

       SOURCE/lib/mesh/cell.c    BUILD/lib/CMakeFiles/core.dir/mesh/cell.c.o
       SOURCE/common/log.c       BUILD/lib/CMakeFiles/core.dir/__/common/log.c.o
       BUILD/lib/table.c         BUILD/lib/CMakeFiles/core.dir/table.c.o
       /opt/shared/util.c        BUILD/lib/CMakeFiles/core.dir/opt/shared/util.c.o

   Listing the folder instead would find the objects of sources that the target no longer has. Should CMake
   choose another name, the target only seems not to be built. */
#include "runtime/cmake/import/target_files.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/cmake/tree/compilers.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/cmake/tree/path.h"
#include "runtime/system/quote.h"

/* The absolute folders of the directory that made a target. */
typedef struct {
    const char *source, *build;
} target_folders;

/* Returns the path from `folder` if both lie in the source tree or both in the build tree, as CMake does.
   Otherwise it stays absolute. */
static const char *relative_if_near(const sr_target_files_reader *reader, const char *folder,
                                    const char *path) {
    const char *tops[] = {reader->tree->source_directory, reader->tree->build_directory};
    for (size_t i = 0; i < SR_COUNT(tops); i++) {
        if (sr_path_is_under(folder, tops[i]) && sr_path_is_under(path, tops[i])) {
            return sr_path_relative(reader->scratch, folder, path);
        }
    }
    if (sr_path_is_under(path, folder)) {
        return sr_path_relative(reader->scratch, folder, path);
    }
    return path;
}

/* Tells a path that stays below its folder from one that leaves it, and that from an absolute one. */
static int nearness(const char *path) {
    if (path[0] == '/') {
        return 0;
    }
    if (path[0] == '.') {
        return 1;
    }
    return 2;
}

/* Returns the object of a source, from the target's folder of objects. */
static const char *name_object(const sr_target_files_reader *reader, target_folders folders,
                               const char *source) {
    sr_arena *arena = reader->scratch;
    const char *name = relative_if_near(reader, folders.source, source);
    const char *from_build = relative_if_near(reader, folders.build, source);
    if (nearness(from_build) > nearness(name) ||
        (nearness(from_build) == nearness(name) && strlen(from_build) < strlen(name))) {
        name = from_build;
    }
    /* CMake's own unity sources and precompiled headers lie in that folder already. */
    if (sr_path_is_unity_source(name) || sr_text_like(name, "CMakeFiles/*.dir/*cmake_pch.*")) {
        name = strstr(name, ".dir/") + strlen(".dir/");
    }
    name = sr_text_replace(arena, name + strspn(name, "/"), "../", "__/");
    name = sr_text_replace(arena, sr_text_replace(arena, name, " ", "_"), ":", "_");
    return sr_text_format(arena, "%s.o", name);
}

static void read_objects(const sr_target_files_reader *reader, const cJSON *target, target_folders folders,
                         sr_target_files *files) {
    sr_arena *scratch = reader->scratch;
    const char *folder =
        sr_text_format(scratch, "%s/CMakeFiles/%s.dir", folders.build, sr_file_api_text(target, "name"));
    if (sr_text_equal(sr_map_get(&reader->tree->cache, "CMAKE_GENERATOR"), "Ninja Multi-Config")) {
        folder = sr_path_join(scratch, folder, reader->config);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(target, "sources")) {
        const char *path =
            sr_path_collapse(scratch, reader->tree->source_directory, sr_file_api_text(item, "path"));
        bool is_compiled = sr_file_api_member(item, "compileGroupIndex") != NULL;
        /* A header that is precompiled gives no object. */
        if (is_compiled && !sr_text_like(path, "*.dir/*cmake_pch.*")) {
            SR_PUSH(reader->arena, files->objects,
                    sr_path_join(reader->arena, folder, name_object(reader, folders, path)));
        } else if (sr_text_ends(path, ".o")) {
            SR_PUSH(reader->arena, files->objects, sr_text_copy(reader->arena, path));
        }
    }
}

static bool is_in_project(const sr_target_files_reader *reader, const char *path) {
    SR_EACH(folder, reader->project_folders) {
        if (sr_path_is_under(path, *folder)) {
            return true;
        }
    }
    return false;
}

/* Adds an absolute path to one of a target's short lists, unless that has it. */
static void add_once(const sr_target_files_reader *reader, sr_strings *paths, const char *path) {
    if (!sr_strings_have(*paths, path)) {
        SR_PUSH(reader->arena, *paths, sr_text_copy(reader->arena, path));
    }
}

static void add_if_in_project(const sr_target_files_reader *reader, sr_strings *paths, const char *path) {
    if (path[0] == '/' && is_in_project(reader, path)) {
        add_once(reader, paths, path);
    }
}

static sr_strings split_fragments(sr_arena *arena, const cJSON *fragments) {
    sr_strings words = {0};
    const cJSON *fragment = NULL;
    cJSON_ArrayForEach(fragment, fragments) {
        sr_quote_split(arena, sr_file_api_text(fragment, "fragment"), &words);
    }
    return words;
}

/* Returns the value of a flag that is written "-Ivalue" or "-I value" at that index, or else NULL. */
static const char *value_of_flag(sr_strings words, size_t index, const char *flag) {
    if (!sr_text_starts(words.items[index], flag)) {
        return NULL;
    }
    const char *value = words.items[index] + strlen(flag);
    if (!*value && index + 1 < words.count) {
        return words.items[index + 1];
    }
    return value;
}

static void read_headers(const sr_target_files_reader *reader, const cJSON *group, sr_target_files *files) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(group, "includes")) {
        add_if_in_project(reader, &files->include_folders, sr_file_api_text(item, "path"));
    }
    const struct {
        const char *flag;
        sr_strings *paths;
    } flags[] = {{"-I", &files->include_folders},
                 {"-iquote", &files->include_folders},
                 {"-isystem", &files->include_folders},
                 {"-include", &files->forced_headers},
                 {"-imacros", &files->forced_headers}};
    sr_strings words = split_fragments(reader->scratch, sr_file_api_member(group, "compileCommandFragments"));
    for (size_t word = 0; word < words.count; word++) {
        for (size_t i = 0; i < SR_COUNT(flags); i++) {
            const char *path = value_of_flag(words, word, flags[i].flag);
            if (path) {
                add_if_in_project(reader, flags[i].paths, path);
            }
        }
    }
}

/* Returns the words of a link, with those after -Wl, apart. */
static sr_strings split_link(sr_arena *arena, const cJSON *link) {
    sr_strings pieces = {0};
    sr_strings words = split_fragments(arena, sr_file_api_member(link, "commandFragments"));
    SR_EACH(word, words) {
        if (sr_text_starts(*word, "-Wl,")) {
            sr_strings_append(arena, &pieces, sr_text_split(arena, *word, ","));
        } else {
            SR_PUSH(arena, pieces, *word);
        }
    }
    return pieces;
}

/* A link in a deep graph is long, and seldom worth splitting. */
static bool may_have_folders_or_whole_archives(const cJSON *link) {
    const cJSON *fragment = NULL;
    cJSON_ArrayForEach(fragment, sr_file_api_member(link, "commandFragments")) {
        const char *text = sr_file_api_text(fragment, "fragment");
        if (strstr(text, "-L") || strstr(text, "-whole-archive")) {
            return true;
        }
    }
    return false;
}

static void read_link(const sr_target_files_reader *reader, const cJSON *link, sr_target_files *files) {
    if (!may_have_folders_or_whole_archives(link)) {
        return;
    }
    sr_strings words = split_link(reader->scratch, link);
    bool takes_whole = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *folder = value_of_flag(words, i, "-L");
        if (folder) {
            add_once(reader, &files->library_folders,
                     sr_path_collapse(reader->scratch, reader->tree->build_directory, folder));
        } else if (sr_text_ends(word, "-whole-archive")) {
            takes_whole = !sr_text_ends(word, "-no-whole-archive");
        } else if (strcmp(word, "--pop-state") == 0) {
            takes_whole = false;
        } else if (takes_whole && (sr_text_starts(word, "-l") || sr_text_ends(word, ".a"))) {
            add_once(reader, &files->whole_archives, sr_library_name(reader->scratch, word));
        }
    }
}

void sr_target_files_begin(sr_target_files_reader *reader, const cJSON *listing) {
    reader->project_folders = (sr_strings){0};
    SR_PUSH(reader->arena, reader->project_folders, reader->tree->source_directory);
    SR_PUSH(reader->arena, reader->project_folders, reader->tree->build_directory);
    const cJSON *directory = NULL;
    cJSON_ArrayForEach(directory, sr_file_api_member(listing, "directories")) {
        const char *source = sr_file_api_text(directory, "source");
        if (source[0] == '/' && !is_in_project(reader, source)) {
            add_once(reader, &reader->project_folders, source);
        }
    }
}

sr_target_files sr_target_files_read(const sr_target_files_reader *reader, const cJSON *target) {
    const cJSON *paths = sr_file_api_member(target, "paths");
    target_folders folders = {
        sr_path_collapse(reader->scratch, reader->tree->source_directory, sr_file_api_text(paths, "source")),
        sr_path_collapse(reader->scratch, reader->tree->build_directory, sr_file_api_text(paths, "build"))};
    sr_target_files files = {0};
    read_objects(reader, target, folders, &files);
    const cJSON *group = NULL;
    cJSON_ArrayForEach(group, sr_file_api_member(target, "compileGroups")) {
        read_headers(reader, group, &files);
    }
    read_link(reader, sr_file_api_member(target, "link"), &files);
    return files;
}

static void add_if_new(sr_arena *arena, sr_strings *texts, const char *text) {
    if (text && *text && !sr_text_ends(text, "NOTFOUND") && !sr_strings_have(*texts, text)) {
        SR_PUSH(arena, *texts, text);
    }
}

/* Returns the `nm` that stands beside a compiler's own archiver, as gcc-nm-12 does beside gcc-ar-12, or NULL.
   That one can always read the compiler's objects for link-time optimisation. It also starts several times
   sooner than a plain `nm`, which first loads the plug-ins of all other compilers. */
static const char *lister_beside(sr_arena *arena, const char *archiver) {
    if (!archiver || !strstr(sr_path_name(archiver), "-ar")) {
        return NULL;
    }
    return sr_path_join(arena, sr_path_parent(arena, archiver),
                        sr_text_replace(arena, sr_path_name(archiver), "-ar", "-nm"));
}

const sr_tree_files *sr_target_files_describe_tree(const sr_tree *tree) {
    sr_arena *arena = tree->arena;
    sr_tree_files *files = SR_NEW(arena, sr_tree_files);
    *files = (sr_tree_files){.source_directory = tree->source_directory,
                             .build_directory = tree->build_directory,
                             .cache_directory = sr_path_join(arena, tree->state_directory, "evidence")};
    const char *records = sr_compilers_record_folder(tree);
    for (sr_language language = 0; records && language < SR_LANGUAGE_COUNT; language++) {
        const char *name = sr_language_name(language);
        add_if_new(arena, &files->symbol_listers,
                   lister_beside(arena, sr_compilers_recorded(arena, records, name, "COMPILER_AR")));
        sr_strings folders = sr_text_split(
            arena, sr_compilers_recorded(arena, records, name, "IMPLICIT_LINK_DIRECTORIES"), ";");
        SR_EACH(folder, folders) {
            add_if_new(arena, &files->library_folders, *folder);
        }
    }
    add_if_new(arena, &files->symbol_listers, sr_map_get(&tree->cache, "CMAKE_NM"));
    if (files->symbol_listers.count == 0) {
        SR_PUSH(arena, files->symbol_listers, "nm");
    }
    return files;
}
