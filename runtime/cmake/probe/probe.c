#include "runtime/cmake/probe/probe.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/embedded.h"
#include "runtime/system/quote.h"

extern const sr_embedded_file sr_probe_scripts[];

enum { LARGEST_CHANGE_LIST = 16 << 20 };

/* CMake does not make the build depend on files in a folder named CMakeTmp, so they can change or go. */
const char *sr_probe_path(const sr_tree *tree, const char *name) {
    return sr_text_format(tree->arena, "%s/CMakeTmp/%s", tree->state_directory, name);
}

/* Returns the cache entries through which project() is made to include the probe. */
static sr_strings hooks_of(const sr_tree *tree) {
    sr_strings hooks = {0};
    SR_PUSH(tree->arena, hooks, "CMAKE_PROJECT_INCLUDE_BEFORE");
    SR_PUSH(tree->arena, hooks,
            sr_text_format(tree->arena, "CMAKE_PROJECT_%s_INCLUDE_BEFORE", tree->project));
    return hooks;
}

static void set_property(sr_buffer *script, const char *prefix, const char *name, const char *value) {
    sr_buffer_add(script, "set_property(GLOBAL PROPERTY ");
    sr_quote_cmake(script, sr_text_format(script->arena, "%s%s", prefix, name));
    sr_buffer_add_char(script, ' ');
    sr_quote_cmake(script, value);
    sr_buffer_add(script, ")\n");
}

/* Whether a name can be an element of a CMake list. */
static bool is_listable(const char *name) {
    return *name && !strpbrk(name, ";[]\\");
}

static void set_list(sr_buffer *script, const char *prefix, const char *name, sr_strings elements) {
    sr_strings listable = {0};
    SR_EACH(element, elements) {
        if (is_listable(*element)) {
            SR_PUSH(script->arena, listable, *element);
        }
    }
    set_property(script, prefix, name, sr_strings_join(script->arena, listable, ";"));
}

/* Of a glob, the probe gets only the text before the first
   wildcard, with "^" in front so that an empty one is still an element of a list. */
void sr_probe_add_request(sr_buffer *script, const char *prefix, const sr_probe_request *request) {
    sr_strings names = {0};
    sr_strings prefixes = {0};
    SR_EACH(glob, request->target_globs) {
        int plain = (int)strcspn(*glob, "*?[\\");
        if ((*glob)[plain]) {
            SR_PUSH(script->arena, prefixes, sr_text_format(script->arena, "^%.*s", plain, *glob));
        } else {
            SR_PUSH(script->arena, names, *glob);
        }
    }
    sr_strings_sort_unique(&prefixes);
    set_list(script, prefix, "candidates", names);
    set_list(script, prefix, "prefixes", prefixes);
    set_list(script, prefix, "variables", request->variables);
    sr_strings unwatched = {0};
    SR_EACH(name, request->variables) {
        /* CMake changes these from directory to directory without an assignment. */
        if (request->unwatched || sr_text_starts(*name, "CMAKE_CURRENT_")) {
            SR_PUSH(script->arena, unwatched, *name);
        }
    }
    set_list(script, prefix, "unwatched", unwatched);
    if (request->unwatched) {
        set_property(script, prefix, "cannot_watch", "TRUE");
    }
}

static sr_buffer settings_of(const sr_tree *tree, const sr_probe_request *request) {
    sr_buffer script = {.arena = tree->arena};
    set_list(&script, "_sr_", "hooks", hooks_of(tree));
    sr_strings searches = {0};
    SR_EACH(entry, tree->cache.entries) {
        if (sr_cache_is_search(tree, entry->key) && !sr_text_starts(entry->key, "CMAKE_PROJECT_")) {
            SR_PUSH(tree->arena, searches, entry->key);
            set_property(&script, "_sr_search_", entry->key, entry->value);
        }
    }
    set_list(&script, "_sr_", "searches", searches);
    if (request) {
        sr_probe_add_request(&script, "_sr_", request);
    }
    return script;
}

/* Entries are not given by -D, since superbuilds forward each entry with -D's help text to their projects. An
   entry that exists keeps its type and its help text, so that it can be given back as it was. */
static void add_cache_change(sr_buffer *script, const sr_tree *tree, sr_cache_change change) {
    const char *name = sr_quote(tree->arena, sr_quote_cmake, change.name);
    if (!change.value) {
        sr_buffer_print(script, "unset(%s CACHE)\n", name);
        return;
    }
    const char *value = sr_quote(tree->arena, sr_quote_cmake, change.value);
    if (sr_map_find(&tree->cache, change.name)) {
        sr_buffer_print(script, "set_property(CACHE %s PROPERTY VALUE %s)\n", name, value);
    } else {
        sr_buffer_print(script, "set(%s %s CACHE INTERNAL \"Set by scorep-rules apply\")\n", name, value);
    }
}

static bool write_cache_changes(const sr_tree *tree, sr_cache_changes changes) {
    sr_buffer script = {.arena = tree->arena};
    SR_EACH(change, changes) {
        add_cache_change(&script, tree, *change);
    }
    return sr_file_write(sr_probe_path(tree, "cache-changes.cmake"), sr_buffer_text(&script), script.length);
}

const char *sr_probe_trace_path(const sr_tree *tree) {
    return sr_probe_path(tree, "trace");
}

static void add_trace_options(const sr_tree *tree, const sr_probe_tasks *tasks, sr_command *command) {
    sr_arena *arena = tree->arena;
    SR_PUSH(arena, command->arguments, "--trace-expand");
    SR_PUSH(arena, command->arguments, "--trace-format=json-v1");
    SR_PUSH(arena, command->arguments,
            sr_text_format(arena, "--trace-redirect=%s", sr_probe_trace_path(tree)));
    if (tasks->traces_all_files) {
        return;
    }
    SR_PUSH(arena, command->arguments, "--trace-source=CMakeTmp/trace_marks.cmake");
    SR_EACH(file, tasks->traced_files) {
        SR_PUSH(arena, command->arguments, sr_text_format(arena, "--trace-source=%s", *file));
    }
}

bool sr_probe_install(const sr_tree *tree, const sr_probe_tasks *tasks, sr_command *command) {
    const char *folder = sr_path_parent(tree->arena, sr_probe_path(tree, ""));
    sr_buffer settings = settings_of(tree, tasks->to_record);
    bool written = sr_file_remove_tree(folder) && sr_file_make_directories(folder) &&
                   sr_file_write(sr_probe_path(tree, "settings.cmake"), settings.bytes, settings.length) &&
                   write_cache_changes(tree, tasks->cache_changes);
    for (const sr_embedded_file *script = sr_probe_scripts; written && script->name; script++) {
        written = sr_file_write(sr_probe_path(tree, script->name), script->text, strlen(script->text));
    }
    add_trace_options(tree, tasks, command);
    SR_PUSH(tree->arena, command->arguments, "-C");
    SR_PUSH(tree->arena, command->arguments, sr_probe_path(tree, "inject.cmake"));
    SR_PUSH(tree->arena, command->environment, "SCOREP_RULES_PROBE=1");
    SR_PUSH(tree->arena, command->environment, "CLICOLOR_FORCE");
    return written;
}

bool sr_probe_is_cached(const sr_tree *tree) {
    sr_strings hooks = hooks_of(tree);
    SR_EACH(hook, hooks) {
        if (sr_text_equal(sr_map_get(&tree->cache, *hook), sr_probe_path(tree, "start.cmake"))) {
            return true;
        }
    }
    return false;
}

sr_stamp sr_probe_end_stamp(const sr_tree *tree) {
    return sr_stamp_take(sr_probe_path(tree, "configured"));
}

bool sr_probe_broke_watch(const char *errors) {
    return errors && (strstr(errors, "_sr_variables_on_") || strstr(errors, "_sra_variables_on_") ||
                      strstr(errors, "_scorep_rules_see_variable"));
}

const char *sr_probe_refused_changes(const sr_tree *tree) {
    return sr_file_read(tree->arena, sr_probe_path(tree, "changes"), LARGEST_CHANGE_LIST, NULL);
}
