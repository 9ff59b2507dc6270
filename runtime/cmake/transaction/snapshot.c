#include "runtime/cmake/transaction/snapshot.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/probe/probe.h"
#include "runtime/cmake/tree/compilers.h"

/* A build folder may hold any amount of a job's data, so there are limits on the files of unknown role. */
enum { MOST_LISTED_FILES = 50000, LARGEST_UNKNOWN_FILE = 4 << 20, MOST_UNKNOWN_BYTES = 128 << 20 };
enum { LARGEST_BUILD_FILE = 1 << 30 };

/* The state of taking one snapshot. */
typedef struct {
    sr_arena *arena;
    const sr_tree *tree;
    sr_snapshot snapshot;
    SR_VECTOR(sr_saved_file *) wanted; /* The files of unknown role whose contents are worth keeping. */
} snapshot_taker;

static bool is_like_any(const char *name, const char *const globs[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sr_text_like(name, globs[i])) {
            return true;
        }
    }
    return false;
}

/* Adds a file without its contents. Returns NULL if it is there already. */
static sr_saved_file *add_file(snapshot_taker *taker, const char *path, sr_file_role role) {
    sr_map_entry *entry = sr_map_enter(taker->arena, &taker->snapshot.files, path);
    if (entry->value) {
        return NULL;
    }
    sr_saved_file *file = SR_NEW(taker->arena, sr_saved_file);
    entry->value = file;
    file->role = role;
    file->stamp = (sr_stamp){.path = entry->key, .size = -1};
    struct stat status;
    if (lstat(path, &status) == 0) {
        file->stamp = sr_stamp_of(entry->key, &status);
        file->mode = status.st_mode;
    }
    return file;
}

static void keep_in_memory(snapshot_taker *taker, sr_saved_file *file) {
    size_t length = 0;
    const char *text = sr_file_read(taker->arena, file->stamp.path, LARGEST_BUILD_FILE, &length);
    if (text && (int64_t)length == file->stamp.size) {
        file->text = text;
    }
}

/* Whether the file is needed to run CMake again, or is a record of Ninja's. Such a file is replaced whole and
   never written into, so a hard link keeps it, and can be put back even on a full disk. */
static bool is_replaced_whole(const char *name) {
    static const char *const globs[] = {"*.ninja", ".ninja_*", "Makefile", "Makefile.cmake"};
    return is_like_any(name, globs, SR_COUNT(globs));
}

static void save_generated(snapshot_taker *taker, const char *path, sr_file_role role) {
    sr_saved_file *file = add_file(taker, path, role);
    if (!file || !S_ISREG(file->mode)) {
        return;
    }
    if (is_replaced_whole(sr_path_name(path))) {
        const char *name = sr_text_format(taker->arena, "kept-%zu", taker->snapshot.files.entries.count);
        const char *second_name = sr_probe_path(taker->tree, name);
        if (link(path, second_name) == 0) {
            file->second_name = second_name;
            return;
        }
    }
    keep_in_memory(taker, file);
}

typedef struct {
    const char *name;
    bool is_folder;
} folder_entry;

typedef SR_VECTOR(folder_entry) folder_entries;

/* Lists a folder. Most file systems say what each entry is, which saves asking about every object file. */
static folder_entries list_folder(sr_arena *arena, const char *folder) {
    folder_entries entries = {0};
    DIR *stream = opendir(folder);
    if (!stream) {
        return entries;
    }
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) {
            continue;
        }
        folder_entry found = {sr_text_copy(arena, entry->d_name), entry->d_type == DT_DIR};
        struct stat status;
        if (entry->d_type == DT_UNKNOWN && lstat(sr_path_join(arena, folder, found.name), &status) == 0) {
            found.is_folder = S_ISDIR(status.st_mode);
        }
        SR_PUSH(arena, entries, found);
    }
    closedir(stream);
    return entries;
}

/* The role of a file in or below a CMakeFiles folder. What a build or the project writes there is unknown. */
static sr_file_role role_in_cmake_files(const char *name) {
    static const char *const manifests[] = {"*.ninja", "TargetDirectories.txt", "cmake.check_cache"};
    static const char *const of_the_build[] = {"depend.make", "compiler_depend.make"};
    static const char *const generated[] = {"*.make",
                                            "link.txt",
                                            "dlink.txt",
                                            "relink.txt",
                                            "*.rsp",
                                            "Makefile*",
                                            "progress.marks",
                                            "DependInfo.cmake",
                                            "*Info.json",
                                            "cmake_clean*.cmake",
                                            "cmake_pch.*",
                                            "unity_*",
                                            "CMakeRuleHashes.*",
                                            "Labels.*",
                                            "VerifyGlobs.cmake",
                                            "CMakeDirectory*",
                                            "cmake.verify_globs",
                                            "clean_additional*"};
    if (is_like_any(name, manifests, SR_COUNT(manifests))) {
        return SR_FILE_MANIFEST;
    }
    if (is_like_any(name, generated, SR_COUNT(generated)) &&
        !is_like_any(name, of_the_build, SR_COUNT(of_the_build)) && !sr_text_like(name, "*.[od]") &&
        !sr_text_like(name, "*.[gp]ch")) {
        return SR_FILE_BUILD;
    }
    return SR_FILE_UNKNOWN;
}

/* The generator's files lie at most `depth` folders down: in a target's folder, and in that folder's own for
   a configuration or for unity sources. Export/HASH holds the files that are installed for an export set. */
static void save_cmake_files(snapshot_taker *taker, const char *folder, int depth) {
    folder_entries entries = list_folder(taker->arena, folder);
    SR_EACH(entry, entries) {
        const char *path = sr_path_join(taker->arena, folder, entry->name);
        if (entry->is_folder) {
            if (depth > 0) {
                save_cmake_files(taker, path, depth - 1);
            }
        } else if (strstr(path, "/CMakeFiles/Export/")) {
            save_generated(taker, path, SR_FILE_SCRIPT);
        } else if (role_in_cmake_files(entry->name) != SR_FILE_UNKNOWN) {
            save_generated(taker, path, role_in_cmake_files(entry->name));
        }
    }
}

static void save_top_files(snapshot_taker *taker) {
    const char *top = taker->tree->build_directory;
    const char *generator = sr_map_get(&taker->tree->cache, "CMAKE_GENERATOR");
    const char *manifests = "Makefile";
    if (generator && strstr(generator, "Ninja")) {
        manifests = "build*.ninja";
    }
    folder_entries entries = list_folder(taker->arena, top);
    SR_EACH(entry, entries) {
        const char *path = sr_path_join(taker->arena, top, entry->name);
        if (sr_text_like(entry->name, manifests)) {
            save_generated(taker, path, SR_FILE_MANIFEST);
        } else if (sr_text_equal(entry->name, ".ninja_log")) {
            save_generated(taker, path, SR_FILE_BUILD_LOG);
        } else if (sr_text_equal(entry->name, ".ninja_deps")) {
            save_generated(taker, path, SR_FILE_HEADER_LOG);
        } else if (sr_text_equal(entry->name, "compile_commands.json")) {
            save_generated(taker, path, SR_FILE_BUILD);
        }
    }
}

static void save_generator_files(snapshot_taker *taker, const sr_build_layout *layout) {
    sr_arena *arena = taker->arena;
    const char *generator = sr_map_get(&taker->tree->cache, "CMAKE_GENERATOR");
    save_top_files(taker);
    SR_EACH(directory, layout->binary_directories) {
        if (generator && strstr(generator, "Makefiles")) {
            save_generated(taker, sr_path_join(arena, *directory, "Makefile"), SR_FILE_BUILD);
        }
        save_generated(taker, sr_path_join(arena, *directory, "cmake_install.cmake"), SR_FILE_SCRIPT);
        save_generated(taker, sr_path_join(arena, *directory, "CTestTestfile.cmake"), SR_FILE_SCRIPT);
        save_cmake_files(taker, sr_path_join(arena, *directory, "CMakeFiles"), 2);
    }
}

/* Other build trees, other repositories and hidden folders are not where a configure writes. */
static bool is_worth_listing(sr_arena *arena, const char *folder) {
    const char *name = sr_path_name(folder);
    return name[0] != '.' && !sr_text_equal(name, "CMakeFiles") &&
           !sr_file_exists(sr_path_join(arena, folder, "CMakeCache.txt")) &&
           !sr_file_exists(sr_path_join(arena, folder, ".git"));
}

static bool is_worth_keeping(const sr_saved_file *file, int64_t earliest) {
    static const char *const built[] = {"*.[oa]", "*.so", "*.so.*", "*.mod", "*.smod"};
    return S_ISREG(file->mode) && file->stamp.time >= earliest && file->stamp.size <= LARGEST_UNKNOWN_FILE &&
           !is_like_any(sr_path_name(file->stamp.path), built, SR_COUNT(built));
}

/* Notes the files in and below `folders`, nearest first. It wants those that are no older than `earliest`. */
static void list_unknown_files(snapshot_taker *taker, sr_strings roots, int64_t earliest) {
    sr_arena *arena = taker->arena;
    sr_strings folders = {0};
    sr_strings_append(arena, &folders, roots);
    size_t listed = 0;
    for (size_t i = 0; i < folders.count; i++) {
        if (sr_map_find(&taker->snapshot.folders, folders.items[i])) {
            continue;
        }
        folder_entries entries = list_folder(arena, folders.items[i]);
        if (listed + entries.count > MOST_LISTED_FILES) {
            continue;
        }
        listed += entries.count;
        sr_map_mark(arena, &taker->snapshot.folders, folders.items[i]);
        SR_EACH(entry, entries) {
            const char *path = sr_path_join(arena, folders.items[i], entry->name);
            sr_saved_file *file = add_file(taker, path, SR_FILE_UNKNOWN);
            if (entry->is_folder && is_worth_listing(arena, path)) {
                SR_PUSH(arena, folders, path);
            } else if (file && is_worth_keeping(file, earliest)) {
                SR_PUSH(arena, taker->wanted, file);
            }
        }
    }
}

static int compare_sizes(const void *left, const void *right) {
    int64_t first = (*(sr_saved_file *const *)left)->stamp.size;
    int64_t second = (*(sr_saved_file *const *)right)->stamp.size;
    return (first > second) - (first < second);
}

/* What a configure writes is small, so the smallest files come first. */
static void keep_wanted_files(snapshot_taker *taker) {
    SR_SORT(taker->wanted, compare_sizes);
    int64_t bytes = 0;
    SR_EACH(file, taker->wanted) {
        bytes += (*file)->stamp.size;
        if (bytes > MOST_UNKNOWN_BYTES) {
            break;
        }
        keep_in_memory(taker, *file);
    }
}

sr_snapshot sr_snapshot_take(sr_arena *arena, const sr_tree *tree, const sr_build_layout *layout) {
    snapshot_taker taker = {.arena = arena, .tree = tree};
    save_generator_files(&taker, layout);
    list_unknown_files(&taker, layout->binary_directories, INT64_MIN);
    const char *records = sr_compilers_record_folder(tree);
    if (records) {
        /* CMake writes this file once, in the first project() call of a new tree. */
        sr_stamp creation = sr_stamp_take(sr_path_join(arena, records, "CMakeSystem.cmake"));
        const char *top = tree->source_directory;
        list_unknown_files(&taker, (sr_strings){.items = &top, .count = 1}, creation.time);
    }
    keep_wanted_files(&taker);
    return taker.snapshot;
}

void sr_snapshot_discard(const sr_snapshot *snapshot) {
    SR_EACH(entry, snapshot->files.entries) {
        const sr_saved_file *file = entry->value;
        if (file->second_name) {
            unlink(file->second_name);
        }
    }
}
