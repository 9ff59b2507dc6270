#include "runtime/cmake/probe/lasting.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/table.h"
#include "runtime/system/embedded.h"

extern const sr_embedded_file sr_probe_scripts[];

enum { LARGEST_TARGET_LIST = 256 << 20 };

static const char *script_path(const sr_tree *tree, const char *name) {
    return sr_stored_path(tree->arena, tree->build_directory,
                          sr_path_join(tree->arena, SR_STORED_SCRIPTS, name));
}

/* Turns each name "_sr_NAME" into "_sra_NAME". The variable that is just "_sr_" keeps its name, because it
   tells either probe that a variable is being read by a probe and not by the project. */
static const char *with_own_names(sr_arena *arena, const char *text) {
    static const char prefix[] = "_sr_";
    sr_buffer renamed = {.arena = arena};
    for (const char *at = strstr(text, prefix); at; at = strstr(text, prefix)) {
        sr_buffer_add_bytes(&renamed, text, (size_t)(at - text));
        text = at + strlen(prefix);
        sr_buffer_add(&renamed, islower((unsigned char)*text) ? "_sra_" : prefix);
    }
    sr_buffer_add(&renamed, text);
    return sr_buffer_text(&renamed);
}

static bool write_text(const sr_tree *tree, const char *name, const char *text) {
    return sr_stored_update(script_path(tree, name), text, strlen(text));
}

bool sr_lasting_probe_write_script(const sr_tree *tree, const char *name, const char *text) {
    return write_text(tree, name, with_own_names(tree->arena, text));
}

bool sr_lasting_probe_install(const sr_tree *tree) {
    static const char *const needed[] = {"aliases.cmake", "follow.cmake", "record.cmake", "targets.cmake",
                                         "variables.cmake"};
    sr_strings names = {.items = (const char **)needed, .count = SR_COUNT(needed)};
    for (const sr_embedded_file *script = sr_probe_scripts; script->name; script++) {
        if (sr_strings_have(names, script->name) &&
            !sr_lasting_probe_write_script(tree, script->name, script->text)) {
            return false;
        }
    }
    return true;
}

static bool read_request(const sr_tree *tree, const char *path, sr_probe_request *request) {
    sr_table table;
    bool is_whole = sr_table_open(path, &table);
    request->variables = sr_table_words(tree->arena, table, "variables");
    request->target_globs = sr_table_words(tree->arena, table, "targets");
    request->unwatched = sr_table_word(tree->arena, table, "unwatched") != NULL;
    return is_whole;
}

sr_probe_request sr_lasting_probe_request(const sr_tree *tree) {
    sr_probe_request request;
    read_request(tree, script_path(tree, "watched"), &request);
    return request;
}

/* The settings come first, so that a configure in between records no less than the table says. */
bool sr_lasting_probe_ask(const sr_tree *tree, const sr_probe_request *request) {
    sr_arena *arena = tree->arena;
    sr_probe_request all = sr_lasting_probe_request(tree);
    sr_strings_append(arena, &all.variables, request->variables);
    sr_strings_append(arena, &all.target_globs, request->target_globs);
    sr_strings_sort_unique(&all.variables);
    sr_strings_sort_unique(&all.target_globs);
    all.unwatched = request->unwatched;

    sr_buffer settings = {.arena = arena};
    sr_probe_add_request(&settings, "_sra_", &all);
    sr_table_draft table = {.arena = arena};
    sr_table_add(&table, "variables", all.variables);
    sr_table_add(&table, "targets", all.target_globs);
    if (all.unwatched) {
        sr_table_add_word(&table, "unwatched", "yes");
    }
    return write_text(tree, "settings.cmake", sr_buffer_text(&settings)) &&
           write_text(tree, "watched", sr_table_format(&table));
}

static const char *target_list_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, "CMakeFiles/TargetDirectories.txt");
}

bool sr_lasting_probe_is_in_build(const sr_tree *tree) {
    sr_arena scratch = {0};
    const char *list = sr_file_read(&scratch, target_list_path(tree), LARGEST_TARGET_LIST, NULL);
    bool is_listed = list && strstr(list, "/scorep-rules-plan.dir\n");
    sr_arena_free(&scratch);
    return is_listed;
}

/* A recording that is newer than the build files is that of a configure which then failed. */
bool sr_lasting_probe_has_recorded(const sr_tree *tree, sr_probe_request *covered) {
    sr_arena *arena = tree->arena;
    sr_stamp recording = sr_stamp_take(sr_stored_path(arena, tree->build_directory, SR_STORED_RECORDING));
    return recording.size > 0 && recording.time <= sr_stamp_take(target_list_path(tree)).time &&
           sr_lasting_probe_is_in_build(tree) && sr_file_api_has_code_model(tree) &&
           read_request(tree, sr_stored_path(arena, tree->build_directory, SR_STORED_WATCHED), covered);
}
