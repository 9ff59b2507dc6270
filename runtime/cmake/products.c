#include "runtime/cmake/products.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "lang/base/file.h"

enum { LARGEST_PRODUCT = 4 << 20, MOST_KEPT_BYTES = 128 << 20 };

typedef struct {
    sr_arena *arena;
    int64_t earliest; /* Only files with a time in this span are kept. */
    int64_t latest;
    int64_t bytes;
    sr_strings folders;
    sr_products sources;
} walk;

void sr_products_keep(sr_arena *arena, sr_stamp stamp, sr_products *products) {
    size_t length = 0;
    const char *text = stamp.size >= 0 ? sr_file_read(arena, stamp.path, LARGEST_PRODUCT, &length) : NULL;
    if (text && (int64_t)length == stamp.size) {
        SR_PUSH(arena, *products, (sr_product){.stamp = stamp, .text = text});
    }
}

static bool put_back(const sr_product *product) {
    return sr_file_write(product->stamp.path, product->text, (size_t)product->stamp.size) &&
           sr_stamp_restore(product->stamp);
}

/* Or what a custom command commonly makes sources from. */
static bool is_source(const char *name) {
    static const char *const suffixes[] = {
        "h",   "hh",  "hpp", "hxx", "h++", "cuh", "inc", "inl", "ipp", "tcc",  "def", "fh",  "c",   "cc",
        "cpp", "cxx", "c++", "cu",  "hip", "f",   "for", "fpp", "f77", "f90",  "f95", "f03", "f08", "cuf",
        "map", "ld",  "lds", "in",  "dat", "inp", "cfg", "ini", "xml", "yaml", "py",  "txt"};
    const char *dot = sr_text_equal(name, "CMakeCache.txt") ? NULL : strrchr(name, '.');
    for (size_t i = 0; dot && i < SR_COUNT(suffixes); i++) {
        if (strcasecmp(dot + 1, suffixes[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Other build trees, downloaded sources and hidden folders are none of this configure's products. */
static bool is_foreign(sr_arena *arena, const char *folder) {
    const char *name = sr_path_name(folder);
    return name[0] == '.' || sr_text_ends(name, "-src") || sr_text_equal(name, "CMakeFiles") ||
           sr_file_exists(sr_path_join(arena, folder, "CMakeCache.txt")) ||
           sr_file_exists(sr_path_join(arena, folder, ".git"));
}

static void visit(walk *search, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return;
    }
    if (S_ISDIR(status.st_mode) && !is_foreign(search->arena, path)) {
        SR_PUSH(search->arena, search->folders, path);
    } else if (S_ISREG(status.st_mode) && is_source(sr_path_name(path)) && search->bytes < MOST_KEPT_BYTES) {
        sr_stamp stamp = sr_stamp_take(path);
        if (stamp.time >= search->earliest && stamp.time <= search->latest && stamp.size <= LARGEST_PRODUCT) {
            sr_products_keep(search->arena, stamp, &search->sources);
            search->bytes += stamp.size;
        }
    }
}

static sr_products save_below(walk search, const char *top) {
    sr_arena *arena = search.arena;
    SR_PUSH(arena, search.folders, top);
    for (size_t i = 0; i < search.folders.count; i++) {
        DIR *stream = opendir(search.folders.items[i]);
        for (const struct dirent *entry = NULL; stream && (entry = readdir(stream));) {
            if (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN || is_source(entry->d_name)) {
                visit(&search, sr_path_join(arena, search.folders.items[i], entry->d_name));
            }
        }
        if (stream) {
            closedir(stream);
        }
    }
    return search.sources;
}

sr_products sr_products_save_sources(sr_arena *arena, const sr_tree *tree, int64_t configured) {
    /* Where the user's own sources lie in the build tree, an edit could pass for one of CMake's. */
    if (sr_text_starts(sr_path_join(arena, tree->source_directory, ""),
                       sr_path_join(arena, tree->build_directory, ""))) {
        return (sr_products){0};
    }
    return save_below((walk){.arena = arena, .earliest = INT64_MIN, .latest = configured},
                      tree->build_directory);
}

/* CMake writes this file once, in the first project() call of a new tree. */
static sr_stamp creation_of(sr_arena *arena, const sr_tree *tree) {
    const char *major = sr_map_get(&tree->cache, "CMAKE_CACHE_MAJOR_VERSION");
    const char *minor = sr_map_get(&tree->cache, "CMAKE_CACHE_MINOR_VERSION");
    const char *patch = sr_map_get(&tree->cache, "CMAKE_CACHE_PATCH_VERSION");
    if (!major || !minor || !patch) {
        return (sr_stamp){.size = -1};
    }
    return sr_stamp_take(sr_text_format(arena, "%s/CMakeFiles/%s.%s.%s/CMakeSystem.cmake",
                                        tree->build_directory, major, minor, patch));
}

sr_products sr_products_save_recent(sr_arena *arena, const sr_tree *tree) {
    sr_stamp creation = creation_of(arena, tree);
    if (creation.size < 0) {
        return (sr_products){0};
    }
    return save_below((walk){.arena = arena, .earliest = creation.time, .latest = INT64_MAX},
                      tree->source_directory);
}

static bool has_old_text(const sr_product *product) {
    sr_arena scratch = {0};
    size_t length = 0;
    const char *text = sr_file_read(&scratch, product->stamp.path, LARGEST_PRODUCT, &length);
    bool same = text && (int64_t)length == product->stamp.size && memcmp(text, product->text, length) == 0;
    sr_arena_free(&scratch);
    return same;
}

bool sr_products_restore(sr_products products, bool contents) {
    bool restored = true;
    SR_EACH(product, products) {
        if (sr_stamp_holds(product->stamp)) {
            continue;
        }
        if (has_old_text(product)) {
            sr_stamp_restore(product->stamp);
        } else if (contents) {
            restored = put_back(product) && restored;
        }
    }
    return restored;
}
