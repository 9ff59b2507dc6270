#include "lang/compile/layers.h"

#include <errno.h>
#include <string.h>

#include "lang/support/file.h"

void sr_layers_open(sr_layers *layers, const char *kind) {
    layers->next.layer++;
    layers->next.kind = kind;
}

/* Returns whether `file` has the very text of the shipped file `loaded`. */
static bool is_copy_of_shipped(const sr_rules_file *file, const sr_rules_file *loaded) {
    return loaded->shipped && strcmp(loaded->source->text, file->source->text) == 0;
}

/* Returns the loaded file that is the same as `file`, or NULL. A copy of a shipped file counts as that file,
   so that it can be checked and loaded although its ids start with "std.". */
static sr_rules_file *find_same_file(const sr_layers *layers, const sr_rules_file *file) {
    SR_EACH(loaded, layers->files) {
        bool same_path = loaded->real_path && sr_text_equal(loaded->real_path, file->real_path);
        if (same_path || is_copy_of_shipped(file, loaded)) {
            return loaded;
        }
    }
    return NULL;
}

static void remove_file(sr_layers *layers, sr_rules_file *file) {
    const sr_rules_file *end = layers->files.items + layers->files.count;
    memmove(file, file + 1, (size_t)(end - (file + 1)) * sizeof *file);
    layers->files.count--;
}

/* Adds a file to the current layer. `directory` may be NULL for the current folder.

   No file is loaded twice, since its ids would clash. One that is there already moves up: if the site's layer
   has a.rules and b.rules, and the user names a.rules with --rules, then the order becomes b.rules, a.rules.
   Only a shipped file stays where it is, unless --no-std has left its rules out there. */
static void add_file(sr_layers *layers, const sr_source *source, const char *real_path,
                     const char *directory) {
    sr_rules_file file = layers->next;
    file.source = source;
    file.real_path = real_path;
    file.directory = directory;
    if (!directory) {
        file.directory = ".";
    }
    sr_rules_file *loaded = find_same_file(layers, &file);
    if (loaded) {
        file.shipped = loaded->shipped;
        file.examined = file.examined || loaded->examined;
        if (is_copy_of_shipped(&file, loaded) && !loaded->rules_left_out) {
            loaded->examined = file.examined;
            return;
        }
        remove_file(layers, loaded);
    }
    SR_PUSH(layers->diagnostics->arena, layers->files, file);
}

void sr_layers_add_text(sr_layers *layers, const char *name, const char *text, const char *directory) {
    add_file(layers, sr_source_decode(layers->diagnostics->arena, name, text, strlen(text)), NULL, directory);
}

sr_strings sr_layers_expand(const char *path, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings names = {0};
    sr_strings paths = {0};
    if (!sr_file_is_directory(path)) {
        SR_PUSH(arena, paths, path);
        return paths;
    }
    if (!sr_file_list(arena, path, &names)) {
        sr_fail(diagnostics, "cannot list '%s': %s", path, strerror(errno));
    }
    SR_EACH(name, names) {
        const char *file = sr_path_join(arena, path, *name);
        bool is_hidden = sr_text_starts(*name, ".");
        if (!is_hidden && sr_text_ends(*name, ".rules") && !sr_file_is_directory(file)) {
            SR_PUSH(arena, paths, file);
        }
    }
    return paths;
}

size_t sr_layers_add_path(sr_layers *layers, const char *path, sr_file_origin origin) {
    sr_arena *arena = layers->diagnostics->arena;
    sr_strings paths = sr_layers_expand(path, layers->diagnostics);
    if (sr_file_is_directory(path)) {
        origin = SR_FILE_FOUND;
    }
    SR_EACH(file, paths) {
        const sr_source *source =
            sr_source_read(arena, *file, origin, SR_MAX_RULES_BYTES, layers->diagnostics);
        if (source) {
            add_file(layers, source, sr_path_resolve(arena, *file),
                     sr_path_resolve(arena, sr_path_parent(arena, *file)));
        }
    }
    return paths.count;
}
