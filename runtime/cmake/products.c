#include "runtime/cmake/products.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/base/file.h"
#include "runtime/cmake/probe.h"

enum { LARGEST_PRODUCT = 4 << 20, MOST_KEPT_BYTES = 128 << 20 };

static bool is_source(const char *name) {
    static const char *const suffixes[] = {"h",   "hh",  "hpp", "hxx", "h++", "cuh", "inc", "inl",
                                           "ipp", "tcc", "def", "fh",  "c",   "cc",  "cpp", "cxx",
                                           "c++", "cu",  "hip", "f",   "for", "fpp", "f77", "f90",
                                           "f95", "f03", "f08", "cuf", "map"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < SR_COUNT(suffixes); i++) {
        if (strcasecmp(dot + 1, suffixes[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void keep_text(sr_products *products, sr_stamp stamp, bool commands) {
    size_t length = 0;
    const char *text = products->kept_bytes < MOST_KEPT_BYTES
                           ? sr_file_read(&products->arena, stamp.path, LARGEST_PRODUCT, &length)
                           : NULL;
    if (text && (int64_t)length == stamp.size) {
        products->kept_bytes += length;
        SR_PUSH(&products->arena, products->list,
                (sr_product){.stamp = stamp, .text = text, .commands = commands});
    }
}

/* Ninja's files are large, and CMake replaces them whole, so a second name is enough to keep one. */
static void keep_link(const sr_tree *tree, sr_products *products, sr_stamp stamp) {
    const char *name = sr_probe_path(tree, sr_text_format(&products->arena, "kept-%zu", products->renamed++));
    if (link(stamp.path, name) == 0) {
        SR_PUSH(&products->arena, products->list,
                (sr_product){.stamp = stamp, .link = name, .commands = true});
    }
}

/* Other build trees, downloaded sources and hidden folders are none of this configure's products. */
static bool is_foreign(sr_arena *arena, const char *folder) {
    const char *name = sr_path_name(folder);
    return name[0] == '.' || sr_text_like(folder, "*/_deps/*-src") || sr_text_equal(name, "CMakeFiles") ||
           sr_file_exists(sr_path_join(arena, folder, "CMakeCache.txt"));
}

static bool is_folder(const struct dirent *entry, const char *path) {
    struct stat status;
    return entry->d_type == DT_DIR ||
           (entry->d_type == DT_UNKNOWN && lstat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static void save_sources(sr_products *products, const char *folder, int64_t configured, sr_strings *folders) {
    DIR *stream = opendir(folder);
    for (const struct dirent *entry = NULL; stream && (entry = readdir(stream));) {
        bool source = entry->d_type != DT_LNK && is_source(entry->d_name);
        if (!source && entry->d_type != DT_DIR && entry->d_type != DT_UNKNOWN) {
            continue;
        }
        const char *path = sr_path_join(&products->arena, folder, entry->d_name);
        if (is_folder(entry, path)) {
            if (!is_foreign(&products->arena, path)) {
                SR_PUSH(&products->arena, *folders, path);
            }
        } else if (source) {
            sr_stamp stamp = sr_stamp_take(path);
            if (stamp.size >= 0 && stamp.time <= configured) {
                keep_text(products, stamp, false);
            }
        }
    }
    if (stream) {
        closedir(stream);
    }
}

static void save_ninja_files(const sr_tree *tree, sr_products *products, const char *folder) {
    sr_strings names = {0};
    sr_file_list(&products->arena, folder, &names);
    SR_EACH(name, names) {
        if (sr_text_ends(*name, ".ninja")) {
            keep_link(tree, products, sr_stamp_take(sr_path_join(&products->arena, folder, *name)));
        }
    }
}

static void save_make_files(sr_products *products, const char *files) {
    sr_arena *arena = &products->arena;
    const char *list =
        sr_file_read(arena, sr_path_join(arena, files, "TargetDirectories.txt"), SIZE_MAX / 4, NULL);
    sr_strings folders = sr_text_split(arena, list, "\n");
    SR_EACH(folder, folders) {
        keep_text(products, sr_stamp_take(sr_path_join(arena, *folder, "flags.make")), true);
        keep_text(products, sr_stamp_take(sr_path_join(arena, *folder, "link.txt")), true);
        SR_PUSH(arena, products->structure, sr_stamp_take(sr_path_join(arena, *folder, "build.make")));
    }
}

void sr_products_save(const sr_tree *tree, int64_t configured, sr_products *products) {
    const char *files = sr_path_join(&products->arena, tree->build_directory, "CMakeFiles");
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    if (generator && strstr(generator, "Ninja")) {
        save_ninja_files(tree, products, tree->build_directory);
        save_ninja_files(tree, products, files);
    } else {
        save_make_files(products, files);
    }
    /* Where the user's own sources lie in the build tree, an edit could pass for one of CMake's. */
    const char *sources = sr_text_format(&products->arena, "%s/", tree->source_directory);
    sr_strings folders = {0};
    if (!sr_text_starts(sources, sr_text_format(&products->arena, "%s/", tree->build_directory))) {
        SR_PUSH(&products->arena, folders, tree->build_directory);
    }
    for (size_t i = 0; i < folders.count; i++) {
        save_sources(products, folders.items[i], configured, &folders);
    }
}

static bool has_old_text(const sr_product *product) {
    sr_arena scratch = {0};
    size_t length = 0;
    const char *text = sr_file_read(&scratch, product->stamp.path, LARGEST_PRODUCT, &length);
    bool same = text && (int64_t)length == product->stamp.size && memcmp(text, product->text, length) == 0;
    sr_arena_free(&scratch);
    return same;
}

static bool put_back(const sr_product *product) {
    return sr_file_write(product->stamp.path, product->text, (size_t)product->stamp.size) &&
           sr_stamp_restore(product->stamp);
}

bool sr_products_restore_sources(const sr_products *products, bool contents) {
    bool restored = true;
    SR_EACH(product, products->list) {
        if (product->commands || sr_stamp_holds(product->stamp)) {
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

/* Equal runs of CMake order a Ninja file differently, so this sums up the variables of its statements. */
static uint64_t sum_of_commands(const char *path) {
    static const char *const variables[] = {
        "  FLAGS =", "  DEFINES =", "  INCLUDES =", "  LINK_FLAGS =", "  LINK_LIBRARIES =", "  LINK_PATH ="};
    uint64_t sum = 0;
    FILE *stream = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    while (stream && getline(&line, &capacity, stream) > 0) {
        for (size_t i = 0; line[0] == ' ' && i < SR_COUNT(variables); i++) {
            sum += sr_text_starts(line, variables[i]) ? sr_map_hash(line) : 0;
        }
    }
    free(line);
    if (stream) {
        fclose(stream);
    }
    return sum;
}

static bool has_other_commands(const sr_product *product) {
    if (!product->commands || sr_stamp_holds(product->stamp)) {
        return false;
    }
    return product->link ? sum_of_commands(product->link) != sum_of_commands(product->stamp.path)
                         : !has_old_text(product);
}

bool sr_products_commands_differ(const sr_products *products) {
    SR_EACH(product, products->list) {
        if (has_other_commands(product)) {
            return true;
        }
    }
    return false;
}

bool sr_products_restore_commands(const sr_products *products) {
    SR_EACH(stamp, products->structure) {
        if (!sr_stamp_holds(*stamp)) {
            return false;
        }
    }
    bool restored = true;
    SR_EACH(product, products->list) {
        if (product->link) {
            /* It takes the new file's time, or Ninja could think it older than what CMake has just written.
             */
            sr_stamp replaced = sr_stamp_take(product->stamp.path);
            restored = rename(product->link, replaced.path) == 0 && sr_stamp_restore(replaced) && restored;
        } else if (product->commands && !sr_stamp_holds(product->stamp)) {
            restored = put_back(product) && restored;
        }
    }
    return restored;
}

void sr_products_free(sr_products *products) {
    SR_EACH(product, products->list) {
        if (product->link) {
            unlink(product->link);
        }
    }
    sr_arena_free(&products->arena);
}
