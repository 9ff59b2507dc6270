#include "runtime/cmake/import/codemodel.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/import/build_tools.h"
#include "runtime/cmake/import/target_files.h"
#include "runtime/cmake/tree/file_api.h"

typedef struct {
    sr_arena *arena;
    const sr_tree *tree;
    sr_strings flag_globs;
    sr_map known_words;
    sr_target_files_reader files;
    sr_configuration *configuration; /* The one that is being read. */
    sr_arena scratch;                /* It is freed after each target. */
} codemodel_reader;

/* Whether the group only precompiles a header. Score-P never runs that command, so it is no step: as one, it
   would make a target whose sources are all skipped seem to hold instrumented code. */
static bool precompiles_header(const sr_command_line *group) {
    return group->sources.count == 1 && sr_text_like(group->sources.items[0], "*.dir/*cmake_pch.*");
}

/* Gives the target a command line for each compile group, with the sources that belong to the group.

   CMake lists what the compiler really gets. That includes generated sources. In a unity build it is the
   unity sources, and the files that they include are in no group. */
static void read_compiles(sr_command_line_reader *lines, sr_built_target *built) {
    SR_VECTOR(sr_command_line) groups = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(lines->target, "compileGroups")) {
        sr_command_line line = {0};
        if (sr_language_parse(sr_file_api_text(item, "language"), &line.language)) {
            sr_command_line_read_compile(lines, item, &line);
        } else {
            line.language = SR_LANGUAGE_COUNT; /* It only holds its place, as sources name groups by index. */
        }
        SR_PUSH(lines->scratch, groups, line);
    }
    cJSON_ArrayForEach(item, sr_file_api_member(lines->target, "sources")) {
        size_t group = sr_file_api_index(item, "compileGroupIndex");
        if (group < groups.count) {
            const char *path = sr_text_copy(lines->arena, sr_file_api_text(item, "path"));
            SR_PUSH(lines->arena, groups.items[group].sources, path);
        }
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        SR_EACH(group, groups) {
            if (group->language == language && !precompiles_header(group)) {
                SR_PUSH(lines->arena, built->compiles, *group);
            }
        }
    }
}

static void read_link(sr_command_line_reader *lines, sr_built_target *built) {
    const cJSON *link = sr_file_api_member(lines->target, "link");
    built->link_language =
        sr_map_intern(lines->arena, lines->known_words, sr_file_api_text(link, "language"));
    if (!sr_language_parse(built->link_language, &built->link.language)) {
        built->link.language = SR_C; /* Assembler and Objective-C are linked by the C compiler. */
    }
    sr_command_line_read_link(lines, link, &built->link);
}

/* The paths of objects have needless dots, as in "CMakeFiles/core.dir/./a.c.o". This takes them out. */
static const char *without_dots(sr_arena *arena, const char *path) {
    while (strstr(path, "/./")) {
        path = sr_text_replace(arena, path, "/./", "/");
    }
    return path;
}

/* Returns a text that tells an object file from all others. An object library names its objects from the top
   build directory, and a target that uses them from the top source directory, so `top` is one of the two.
   The key is the path from "TARGET.dir" on, since the File API garbles earlier parts that are not UTF-8. */
static const char *object_key(sr_arena *arena, const char *top, const char *path) {
    const char *full = without_dots(arena, sr_path_join(arena, top, path));
    const char *start = strstr(full, ".dir/");
    if (!start) {
        return full;
    }
    while (start > full && start[-1] != '/') {
        start--;
    }
    return start;
}

/* Gives the target its artifacts, and notes in the configuration which target makes each of them. */
static void read_artifacts(codemodel_reader *reader, const cJSON *target, const char *name,
                           sr_built_target *built) {
    sr_arena *arena = reader->arena;
    const cJSON *artifact = NULL;
    cJSON_ArrayForEach(artifact, sr_file_api_member(target, "artifacts")) {
        const char *path = without_dots(&reader->scratch, sr_file_api_text(artifact, "path"));
        SR_PUSH(arena, built->artifacts, sr_text_copy(arena, path));
        if (built->type == SR_OBJECT_LIBRARY) {
            const char *key = object_key(&reader->scratch, reader->tree->build_directory, path);
            sr_map_set(arena, &reader->configuration->objects, key, name);
        } else if (built->type != SR_EXECUTABLE) {
            sr_map_set(arena, &reader->configuration->libraries, sr_library_name(arena, path), name);
        }
    }
}

/* $<TARGET_OBJECTS:core> among a target's sources shows as generated sources that are not compiled. */
static void read_objects(codemodel_reader *reader, const cJSON *target, sr_built_target *built) {
    const cJSON *source = NULL;
    cJSON_ArrayForEach(source, sr_file_api_member(target, "sources")) {
        if (!sr_file_api_member(source, "compileGroupIndex") &&
            cJSON_IsTrue(sr_file_api_member(source, "isGenerated"))) {
            const char *key = object_key(&reader->scratch, reader->tree->source_directory,
                                         sr_file_api_text(source, "path"));
            SR_PUSH(reader->arena, built->objects, sr_text_copy(reader->arena, key));
        }
    }
}

static bool may_name_library(const sr_command_line *link) {
    SR_EACH(word, link->words) {
        if (strstr(word->text, "-l")) {
            return true;
        }
    }
    return false;
}

/* A target's prerequisites tell whether a -l in its link means one of the project's own libraries. They are
   many in a deep graph, so they are read only for a link that may have a -l. */
static void read_prerequisites(sr_arena *arena, const cJSON *target, sr_built_target *built) {
    if (!may_name_library(&built->link)) {
        return;
    }
    const cJSON *dependency = NULL;
    cJSON_ArrayForEach(dependency, sr_file_api_member(target, "dependencies")) {
        const char *id = sr_file_api_text(dependency, "id"); /* It is "NAME::@HASH". */
        sr_map_mark(arena, &built->prerequisites, sr_text_slice(arena, id, strcspn(id, ":")));
    }
}

/* Adds a target to the configuration, unless it is of a type that compiles and links nothing. */
static void read_target(codemodel_reader *reader, const cJSON *target) {
    sr_built_target *built = SR_NEW(reader->arena, sr_built_target);
    if (!sr_target_type_parse(sr_file_api_text(target, "type"), &built->type) ||
        built->type == SR_INTERFACE_LIBRARY) {
        return;
    }
    const char *name = sr_text_copy(reader->arena, sr_file_api_text(target, "name"));
    sr_map_set(reader->arena, &reader->configuration->targets, name, built);
    sr_command_line_reader lines = {.arena = reader->arena,
                                    .scratch = &reader->scratch,
                                    .known_words = &reader->known_words,
                                    .flag_globs = reader->flag_globs,
                                    .target = target};
    read_compiles(&lines, built);
    read_link(&lines, built);
    read_artifacts(reader, target, name, built);
    read_objects(reader, target, built);
    read_prerequisites(reader->arena, target, built);
    built->files = sr_target_files_read(&reader->files, target);
}

/* `listing` is one of the reply's "configurations". It names a further file for each target. */
static bool read_configuration(codemodel_reader *reader, const cJSON *listing) {
    sr_configuration *configuration = reader->configuration;
    configuration->name = sr_text_copy(reader->arena, sr_file_api_text(listing, "name"));
    configuration->folder = sr_path_join(reader->arena, reader->tree->build_directory, "");
    configuration->directory_count = (size_t)cJSON_GetArraySize(sr_file_api_member(listing, "directories"));
    reader->files = (sr_target_files_reader){.arena = reader->arena,
                                             .scratch = &reader->scratch,
                                             .tree = reader->tree,
                                             .config = configuration->name};
    sr_target_files_begin(&reader->files, listing);
    sr_build_tools tools = {.arena = reader->arena};
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, sr_file_api_member(listing, "targets")) {
        cJSON *target = sr_file_api_read_file(reader->tree, sr_file_api_text(entry, "jsonFile"));
        if (!target) {
            return false;
        }
        read_target(reader, target);
        sr_build_tools_add(&tools, target);
        cJSON_Delete(target);
        sr_arena_free(&reader->scratch);
    }
    configuration->tools = sr_build_tools_finish(&tools);
    return true;
}

static bool read_configurations(codemodel_reader *reader, const cJSON *reply, sr_codemodel *codemodel) {
    const cJSON *listing = NULL;
    cJSON_ArrayForEach(listing, sr_file_api_member(reply, "configurations")) {
        SR_PUSH(reader->arena, *codemodel, (sr_configuration){0});
        reader->configuration = &codemodel->items[codemodel->count - 1];
        if (!read_configuration(reader, listing)) {
            return false;
        }
    }
    if (codemodel->count == 0) {
        return sr_fail(reader->tree->diagnostics, "CMake names no configuration for '%s'",
                       reader->tree->shown_path);
    }
    return true;
}

bool sr_codemodel_read(sr_arena *arena, const sr_tree *tree, sr_strings flag_globs, sr_codemodel *codemodel) {
    cJSON *reply = sr_file_api_read_reply(tree, "codemodel-v2");
    if (!reply) {
        return false;
    }
    codemodel_reader reader = {.arena = arena, .tree = tree, .flag_globs = flag_globs};
    bool read = read_configurations(&reader, reply, codemodel);
    cJSON_Delete(reply);
    return read;
}
