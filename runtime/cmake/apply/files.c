#include "runtime/cmake/apply/files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/layout.h"
#include "runtime/launch/step_file.h"
#include "runtime/launch/value.h"
#include "runtime/system/compiler_cache.h"
#include "runtime/system/embedded.h"
#include "runtime/system/quote.h"

extern const sr_embedded_file sr_apply_entry[], sr_apply_scripts[], sr_apply_launcher[];
extern const unsigned long sr_apply_launcher_sizes[];

enum { LARGEST_NAMED_FILE = 64 << 20 };

typedef struct {
    const sr_tree *tree;
    const sr_application *application;
    sr_map steps;       /* From the name of a step's file to its text. */
    sr_map named_files; /* From the path of a file that an argument names to the hash of its contents. */
    sr_buffer script;
} plan_writer;

const char *sr_apply_folder(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->state_directory, "apply");
}

const char *sr_apply_entry_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, SR_APPLY_ENTRY_SCRIPT);
}

static bool fail_to_write(const sr_tree *tree, const char *path) {
    return sr_fail(tree->diagnostics, "cannot write %s: %s", path, sr_file_strerror(errno));
}

static bool holds(const sr_tree *tree, const char *path, const char *bytes, size_t length) {
    size_t old_length = 0;
    const char *old = sr_file_read(tree->arena, path, length, &old_length);
    return old && old_length == length && memcmp(old, bytes, length) == 0;
}

/* Leaves an equal file alone, because the build looks at its time. */
static bool update(const sr_tree *tree, const char *path, const char *bytes, size_t length) {
    if (holds(tree, path, bytes, length)) {
        return true;
    }
    return (sr_file_make_directories(sr_path_parent(tree->arena, path)) &&
            sr_file_write(path, bytes, length)) ||
           fail_to_write(tree, path);
}

static bool update_text(const sr_tree *tree, const char *path, const char *text) {
    return update(tree, path, text, strlen(text));
}

bool sr_apply_entry_is_whole(const sr_tree *tree) {
    return holds(tree, sr_apply_entry_path(tree), sr_apply_entry[0].text, strlen(sr_apply_entry[0].text));
}

bool sr_apply_write_entry(const sr_tree *tree) {
    return update_text(tree, sr_apply_entry_path(tree), sr_apply_entry[0].text);
}

/* Whoever may read the launcher may run it. */
static bool write_launcher(const sr_tree *tree) {
    const char *path = sr_path_join(tree->arena, sr_apply_folder(tree), "launch");
    struct stat status;
    if (!update(tree, path, sr_apply_launcher[0].text, sr_apply_launcher_sizes[0])) {
        return false;
    }
    return access(path, X_OK) == 0 ||
           (stat(path, &status) == 0 && chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           fail_to_write(tree, path);
}

static const char *hash_of(sr_arena *arena, const char *text) {
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(text));
}

/* Says once what becomes of a path that is not plain. */
static void remark_on_path(const sr_tree *tree, const char *path, bool is_declared) {
    if (is_declared && !sr_launch_is_plain_path(path)) {
        sr_diagnose(tree->diagnostics, SR_NOTE,
                    "Score-P could misread the path '%s', so it gets a link to that file under another name",
                    path);
    } else if (!is_declared && strchr(path, ' ')) {
        sr_diagnose(tree->diagnostics, SR_WARNING,
                    "Score-P hands the path '%s' to a shell without quotes, so the build is likely to fail\n"
                    "move the file to a path without spaces, and apply again",
                    path);
    }
}

/* Adds to `identity` the contents of the file that an argument names, if any, so that applying again after
   an edit redoes the step. */
static void add_named_file(plan_writer *writer, const char *argument, bool is_path, sr_buffer *identity) {
    sr_arena *arena = writer->tree->arena;
    const char *path = sr_launch_value_of(argument);
    if (path[0] != '/' || !sr_launch_is_regular_file(path)) {
        return;
    }
    if (!sr_map_find(&writer->named_files, path)) {
        const char *contents = sr_file_read(arena, path, LARGEST_NAMED_FILE, NULL);
        sr_map_set(arena, &writer->named_files, path, hash_of(arena, contents ? contents : ""));
        remark_on_path(writer->tree, path, is_path);
    }
    sr_buffer_add(identity, sr_map_get(&writer->named_files, path));
}

static const char *describe_step(plan_writer *writer, const sr_plan *plan, const sr_planned_step *planned,
                                 sr_buffer *identity) {
    sr_arena *arena = writer->tree->arena;
    sr_stored_step step = {.scorep_program = writer->application->scorep_program,
                           .scorep_version = writer->application->scorep_version};
    SR_EACH(given, planned->arguments) {
        bool is_path = sr_launch_is_value_of(arena, *given, plan->path_options);
        const char *argument = sr_launch_make_absolute(arena, *given, is_path);
        add_named_file(writer, argument, is_path, identity);
        if (is_path) {
            SR_PUSH(arena, step.path_arguments, argument);
        } else {
            SR_PUSH(arena, step.arguments, argument);
        }
    }
    const char *text = sr_step_file_format(arena, &step);
    sr_buffer_print(identity, "%s %s", sr_language_name(planned->language), text);
    return text;
}

/* Adds a call of one of the hook's functions, which marks the target's commands with `hash`. */
static void add_call(plan_writer *writer, const char *function, const sr_plan *plan, const char *target,
                     const char *hash, const char *detail) {
    sr_arena *arena = writer->tree->arena;
    bool several = sr_text_equal(sr_map_get(&writer->tree->cache, "CMAKE_GENERATOR"), "Ninja Multi-Config");
    sr_buffer_print(&writer->script, "  _scorep_rules_%s(%s %s " SR_STEP_MARKER "=%s %s)\n", function,
                    sr_quote(arena, sr_quote_cmake, target),
                    sr_quote(arena, sr_quote_cmake, several ? plan->model->config : ""), hash, detail);
}

static void add_step(plan_writer *writer, const char *hash, const char *kind, const char *text) {
    sr_arena *arena = writer->tree->arena;
    sr_map_set(arena, &writer->steps, sr_text_format(arena, SR_STEP_FOLDER "/%s.%s", hash, kind), text);
}

static void add_compiles(plan_writer *writer, const sr_plan *plan, const sr_planned_target *target) {
    sr_buffer identity = {.arena = writer->tree->arena};
    const char *texts[SR_LANGUAGE_COUNT] = {0};
    SR_EACH(step, target->compiles) {
        texts[step->language] = describe_step(writer, plan, step, &identity);
    }
    const char *hash = hash_of(identity.arena, sr_buffer_text(&identity));
    SR_EACH(step, target->compiles) {
        add_step(writer, hash, sr_language_name(step->language), texts[step->language]);
    }
    add_call(writer, "compile", plan, target->target->name, hash, texts[SR_FORTRAN] ? "TRUE" : "FALSE");
}

static void add_link(plan_writer *writer, const sr_plan *plan, const sr_planned_target *target) {
    sr_buffer identity = {.arena = writer->tree->arena};
    const char *text = describe_step(writer, plan, target->link, &identity);
    const char *hash = hash_of(identity.arena, sr_buffer_text(&identity));
    add_step(writer, hash, "link", text);
    add_call(writer, "link", plan, target->target->name, hash, sr_language_name(target->link->language));
}

static void add_plan(plan_writer *writer, const sr_plan *plan) {
    SR_EACH(target, plan->targets) {
        if (target->compiles.count > 0) {
            add_compiles(writer, plan, target);
        }
        if (target->link) {
            add_link(writer, plan, target);
        }
    }
}

static void compose_script(plan_writer *writer) {
    sr_buffer *script = &writer->script;
    sr_buffer_add(script, "# Written by `scorep-rules apply`.\ncmake_policy(VERSION 3.21...3.25)\n\n");
    for (const sr_embedded_file *file = sr_apply_scripts; file->name; file++) {
        sr_buffer_print(script, "%s\n", file->text);
    }
    sr_buffer_add(
        script, "set_property(GLOBAL PROPERTY _scorep_rules_compiler_caches " SR_COMPILER_CACHE_NAMES ")\n");
    if (writer->application->reads_preprocessor_flags) {
        sr_buffer_add(script, "_scorep_rules_watch_preprocessor_flags()\n");
    }
    if (writer->tree->last_trial.cannot_watch) {
        sr_buffer_add(script, "_scorep_rules_watch(FALSE");
    } else {
        sr_buffer_add(script, "_scorep_rules_watch(TRUE");
    }
    SR_EACH(variable, writer->application->watched) {
        sr_buffer_add(script, "\n  ");
        sr_quote_cmake(script, *variable);
    }
    sr_buffer_add(script, ")\n\nfunction(_scorep_rules_plan)\n");
    SR_EACH(plan, writer->application->plans) {
        add_plan(writer, *plan);
    }
    sr_buffer_add(script, "endfunction()\n# End of the plan.\n");
}

const char *sr_apply_write_files(const sr_tree *tree, const sr_application *application) {
    sr_arena *arena = tree->arena;
    plan_writer writer = {.tree = tree, .application = application, .script = {.arena = arena}};
    compose_script(&writer);
    const char *folder = sr_apply_folder(tree);
    SR_EACH(step, writer.steps.entries) {
        if (!update_text(tree, sr_path_join(arena, folder, step->key), step->value)) {
            return NULL;
        }
    }
    const char *script = sr_buffer_text(&writer.script);
    const char *name = sr_text_format(arena, "plan-1-%s.cmake", hash_of(arena, script));
    bool written = update_text(tree, sr_path_join(arena, folder, name), script) && write_launcher(tree) &&
                   sr_apply_write_entry(tree);
    return written ? name : NULL;
}

/* Whether the project has external projects. It may have passed the entry script on to them, along with other
   cache entries, and they would then fail to configure without it. */
static bool is_superbuild(const sr_tree *tree) {
    sr_build_layout layout = sr_layout_read(tree->arena, tree);
    SR_EACH(input, layout.inputs) {
        if (sr_text_ends(*input, "/ExternalProject.cmake")) {
            return true;
        }
    }
    return false;
}

/* A file that cannot be removed does no harm, since nothing refers to it any more. */
void sr_apply_remove_files(const sr_tree *tree, const char *kept) {
    const char *folder = sr_apply_folder(tree);
    if (!kept) {
        if (!is_superbuild(tree)) {
            unlink(sr_apply_entry_path(tree));
        }
        sr_file_remove_tree(folder);
        return;
    }
    sr_strings names = {0};
    sr_file_list(tree->arena, folder, &names);
    SR_EACH(name, names) {
        if (sr_text_starts(*name, "plan-") && !sr_text_equal(*name, kept)) {
            unlink(sr_path_join(tree->arena, folder, *name));
        }
    }
}
