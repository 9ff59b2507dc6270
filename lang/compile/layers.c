#include "lang/compile/layers.h"

#include <errno.h>
#include <string.h>

#include "lang/base/file.h"

void sr_layers_open(sr_layers *layers, const char *kind) {
    layers->next.layer++;
    layers->next.kind = kind;
}

/* A copy of a shipped file is that file, so that it can be checked and loaded like any other. */
static bool take_place_of_twin(sr_layers *layers, sr_rules_file *file) {
    SR_EACH(old, layers->files) {
        bool copy = old->shipped && strcmp(old->source->text, file->source->text) == 0;
        if (copy || (old->real_path && sr_text_equal(old->real_path, file->real_path))) {
            file->shipped = old->shipped;
            file->examined |= old->examined;
            if (copy && !old->rules_left_out) {
                old->examined = file->examined;
                return false;
            }
            layers->files.count--;
            memmove(old, old + 1, (size_t)(layers->files.items + layers->files.count - old) * sizeof *old);
            break;
        }
    }
    return true;
}

static void add(sr_layers *layers, const sr_source *source, const char *real_path, const char *directory) {
    sr_rules_file file = layers->next;
    file.source = source;
    file.real_path = real_path;
    file.directory = directory ? directory : ".";
    if (take_place_of_twin(layers, &file)) {
        SR_PUSH(layers->diagnostics->arena, layers->files, file);
    }
}

void sr_layers_add_text(sr_layers *layers, const char *name, const char *text, const char *directory) {
    add(layers, sr_source_decode(layers->diagnostics->arena, name, text, strlen(text)), NULL, directory);
}

sr_strings sr_layers_expand(const char *path, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings names = {0};
    sr_strings paths = {0};
    if (!sr_file_is_directory(path)) {
        SR_PUSH(arena, paths, path);
    } else if (!sr_file_list(arena, path, &names)) {
        sr_fail(diagnostics, "cannot list '%s': %s", path, strerror(errno));
    }
    SR_EACH(name, names) {
        const char *file = sr_path_join(arena, path, *name);
        if (**name != '.' && sr_text_ends(*name, ".rules") && !sr_file_is_directory(file)) {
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
        const char *problem = NULL;
        const sr_source *source = sr_source_read(arena, *file, origin, SR_MAX_RULES_BYTES, &problem);
        if (source) {
            add(layers, source, sr_path_resolve(arena, *file),
                sr_path_resolve(arena, sr_path_parent(arena, *file)));
        } else {
            sr_fail(layers->diagnostics, "%s", problem);
        }
    }
    return paths.count;
}
