#include "lang/domain/catalogue.h"

#include <fnmatch.h>
#include <string.h>

void sr_catalogue_add(sr_arena *arena, sr_catalogue *catalogue, sr_catalogue_entry entry) {
    SR_PUSH(arena, *catalogue, entry);
    size_t position = catalogue->count - 1;
    while (position > 0 && catalogue->items[position - 1].layer < entry.layer) {
        catalogue->items[position] = catalogue->items[position - 1];
        position--;
    }
    catalogue->items[position] = entry;
}

const char *sr_catalogue_escape(sr_arena *arena, const char *text) {
    sr_buffer glob = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (strchr("*?[\\", *at)) {
            sr_buffer_add_char(&glob, '\\');
        }
        sr_buffer_add_char(&glob, *at);
    }
    return sr_buffer_text(&glob);
}

/* Returns the first "*" of a glob that is a wildcard, or NULL. */
static const char *find_star(const char *glob) {
    for (const char *at = glob; *at; at++) {
        if (*at == '*') {
            return at;
        }
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '[' && at[1] && strchr(at + 2, ']')) {
            at = strchr(at + 2, ']');
        }
    }
    return NULL;
}

size_t sr_catalogue_count_stars(const char *glob) {
    size_t count = 0;
    for (const char *star = find_star(glob); star; star = find_star(star + 1)) {
        count++;
    }
    return count;
}

static bool matches(const char *glob, const char *path) {
    return fnmatch(glob, path, FNM_PATHNAME) == 0;
}

/* Returns where the path goes on after what `head`, a glob without stars, matches at its start. Returns NULL
   if there is no such place. */
static const char *skip_head(sr_arena *arena, const char *head, const char *path) {
    char *start = sr_text_copy(arena, path);
    for (size_t length = strlen(path) + 1; length-- > 0;) {
        start[length] = '\0';
        if (matches(head, start)) {
            return path + length;
        }
    }
    return NULL;
}

/* Returns what each star of the glob matches in a path that the glob is known to match. */
static sr_strings capture_stars(sr_arena *arena, const char *glob, const char *path) {
    sr_strings captures = {0};
    for (const char *star = find_star(glob); star; star = find_star(glob)) {
        path = skip_head(arena, sr_text_slice(arena, glob, (size_t)(star - glob)), path);
        if (!path) {
            break;
        }
        glob = star + 1;
        size_t length = strcspn(path, "/");
        while (length > 0 && !matches(glob, path + length)) {
            length--;
        }
        SR_PUSH(arena, captures, sr_text_slice(arena, path, length));
        path += length;
    }
    return captures;
}

const char *sr_catalogue_name_module(sr_arena *arena, const char *glob, const char *module,
                                     const char *path) {
    if (!matches(glob, path)) {
        return NULL;
    }
    sr_strings captures = capture_stars(arena, glob, path);
    sr_buffer name = {.arena = arena};
    size_t next = 0;
    for (const char *at = module; *at; at++) {
        if (*at == '*' && next < captures.count) {
            sr_buffer_add(&name, captures.items[next++]);
        } else {
            sr_buffer_add_char(&name, *at);
        }
    }
    return sr_buffer_text(&name);
}
