#include "runtime/cmake/apply/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/probe/lasting.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/cmake/tree/layout.h"
#include "runtime/stored/folder.h"
#include "runtime/system/embedded.h"

extern const sr_embedded_file sr_apply_entry[], sr_apply_hook[], sr_apply_scripts[], sr_apply_launcher[];
extern const sr_embedded_file sr_apply_test_script[];
extern const unsigned long sr_apply_launcher_sizes[];

static const char left_alone_file[] = SR_STORED_SCRIPTS "/left-alone";

const char *sr_apply_path(const sr_tree *tree, const char *name) {
    return sr_stored_path(tree->arena, tree->build_directory, name);
}

const char *sr_apply_entry_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, SR_APPLY_ENTRY_SCRIPT);
}

static bool fail_to_write(const sr_tree *tree, const char *path) {
    return sr_fail(tree->diagnostics, "cannot write %s: %s", path, sr_file_strerror(errno));
}

static bool update(const sr_tree *tree, const char *path, const char *bytes, size_t length) {
    if (!sr_stored_update(path, bytes, length)) {
        return fail_to_write(tree, path);
    }
    return true;
}

bool sr_apply_write(const sr_tree *tree, const char *name, const char *text) {
    return update(tree, sr_apply_path(tree, name), text, strlen(text));
}

bool sr_apply_entry_is_whole(const sr_tree *tree) {
    const char *text = sr_apply_entry[0].text;
    return sr_text_equal(sr_file_read(tree->arena, sr_apply_entry_path(tree), strlen(text), NULL), text);
}

bool sr_apply_write_entry(const sr_tree *tree) {
    return update(tree, sr_apply_entry_path(tree), sr_apply_entry[0].text, strlen(sr_apply_entry[0].text));
}

/* Whoever may read the launcher may run it. */
static bool write_launcher(const sr_tree *tree) {
    const char *path = sr_apply_path(tree, SR_STORED_LAUNCHER);
    if (!update(tree, path, sr_apply_launcher[0].text, sr_apply_launcher_sizes[0])) {
        return false;
    }
    if (access(path, X_OK) == 0) {
        return true;
    }
    struct stat status;
    if (stat(path, &status) != 0 || chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) != 0) {
        return fail_to_write(tree, path);
    }
    return true;
}

/* The launcher's notes about objects go with the plan's folder. So a new folder gets a new stamp for the
   commands, and Ninja then makes every object again, rather than keep one whose arguments nobody knows any
   more. */
static bool start_folder(const sr_tree *tree) {
    if (!sr_file_exists(sr_apply_path(tree, "stamp"))) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        const char *stamp =
            sr_text_format(tree->arena, "%llx", (unsigned long long)sr_stamp_nanoseconds(now));
        if (!sr_apply_write(tree, "stamp", stamp)) {
            return false;
        }
    }
    return sr_file_exists(sr_apply_path(tree, left_alone_file)) || sr_apply_write(tree, left_alone_file, "");
}

/* It lies outside the plan's folder, so that ctest still works after a user has deleted that. */
static const char *test_script_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, SR_APPLY_TEST_SCRIPT);
}

static bool write_scripts(const sr_tree *tree) {
    const char *test_script = sr_apply_test_script[0].text;
    if (!update(tree, test_script_path(tree), test_script, strlen(test_script))) {
        return false;
    }
    for (const sr_embedded_file *script = sr_apply_scripts; script->name; script++) {
        if (!sr_lasting_probe_write_script(tree, script->name, script->text)) {
            return fail_to_write(tree, sr_apply_path(tree, SR_STORED_SCRIPTS));
        }
    }
    if (!sr_lasting_probe_install(tree)) {
        return fail_to_write(tree, sr_apply_path(tree, SR_STORED_SCRIPTS));
    }
    return sr_apply_write(tree, SR_STORED_HOOK, sr_apply_hook[0].text);
}

/* Returns a hash of all files that shape what the hook does in a configure. */
static const char *hash_hook(const sr_tree *tree) {
    const char *folder = sr_apply_path(tree, SR_STORED_SCRIPTS);
    sr_strings names = {0};
    sr_file_list(tree->arena, folder, &names);
    sr_strings paths = {0};
    SR_PUSH(tree->arena, paths, sr_apply_path(tree, SR_STORED_HOOK));
    SR_PUSH(tree->arena, paths, sr_apply_path(tree, "stamp"));
    SR_EACH(name, names) {
        SR_PUSH(tree->arena, paths, sr_path_join(tree->arena, folder, *name));
    }
    return sr_stored_fingerprint(tree->arena, tree->build_directory, paths);
}

bool sr_apply_write_hook(const sr_tree *tree, bool *changed) {
    const char *before = hash_hook(tree);
    const char *program = sr_path_resolve(tree->arena, "/proc/self/exe");
    if (!start_folder(tree) || !write_launcher(tree) || !write_scripts(tree) ||
        !sr_apply_write(tree, SR_STORED_PROGRAM, program ? program : "scorep-rules")) {
        return false;
    }
    *changed = !sr_text_equal(before, hash_hook(tree));
    return true;
}

bool sr_apply_watch(const sr_tree *tree, const sr_probe_request *request) {
    if (!sr_lasting_probe_ask(tree, request)) {
        return fail_to_write(tree, sr_apply_path(tree, SR_STORED_SCRIPTS));
    }
    return true;
}

bool sr_apply_leave_alone(const sr_tree *tree, sr_strings steps) {
    return sr_apply_write(tree, left_alone_file, sr_strings_join(tree->arena, steps, ";"));
}

void sr_apply_update_outputs(const sr_tree *tree) {
    sr_command command = {0};
    SR_PUSH(tree->arena, command.arguments, sr_apply_path(tree, SR_STORED_LAUNCHER));
    SR_PUSH(tree->arena, command.arguments, "update");
    SR_PUSH(tree->arena, command.arguments, "outputs");
    sr_process_run(tree->arena, &command);
}

/* A file that cannot be removed does no harm, since nothing refers to it any more. */
void sr_apply_remove_format_1(const sr_tree *tree) {
    sr_strings names = {0};
    sr_file_list(tree->arena, sr_apply_path(tree, ""), &names);
    SR_EACH(name, names) {
        if (sr_text_starts(*name, "plan-1-") || sr_text_equal(*name, "launch") ||
            sr_text_equal(*name, "steps")) {
            sr_file_remove_tree(sr_apply_path(tree, *name));
        }
    }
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

void sr_apply_remove_files(const sr_tree *tree) {
    if (!is_superbuild(tree)) {
        unlink(sr_apply_entry_path(tree));
    }
    unlink(test_script_path(tree));
    sr_file_remove_tree(sr_path_join(tree->arena, tree->build_directory, SR_STORED_FOLDER));
    sr_file_api_withdraw(tree, SR_QUERY_OF_APPLIED_PLAN);
}
