#include "runtime/stored/basis.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/table.h"

enum { LARGEST_FILE = 256 << 20 };

static sr_strings read_lines(sr_arena *arena, const char *path) {
    return sr_text_split(arena, sr_file_read(arena, path, LARGEST_FILE, NULL), "\n");
}

/* The File API writes each piece of a command on a line of its own, as a member "fragment". */
static void add_flags_of_target(sr_buffer *parts, const char *reply) {
    sr_arena scratch = {0};
    const char *text = sr_file_read(&scratch, reply, LARGEST_FILE, NULL);
    while (text && (text = strstr(text, "\"fragment\""))) {
        size_t length = strcspn(text, "\n");
        sr_buffer_add_bytes(parts, text, length);
        text += length;
    }
    sr_buffer_add_char(parts, '\n');
    sr_arena_free(&scratch);
}

static void add_flags(sr_arena *arena, sr_buffer *parts, const char *build) {
    const char *folder = sr_path_join(arena, build, SR_STORED_REPLIES);
    sr_strings replies = {0};
    sr_file_list(arena, folder, &replies);
    SR_EACH(name, replies) {
        if (sr_text_starts(*name, "target-")) {
            add_flags_of_target(parts, sr_path_join(arena, folder, *name));
        }
    }
}

static void add_watched_entries(sr_arena *arena, sr_buffer *parts, const char *build, const char *cache) {
    sr_table watched;
    sr_table_open(sr_stored_path(arena, build, SR_STORED_WATCHED), &watched);
    sr_strings names = sr_table_words(arena, watched, "variables");
    sr_strings lines = read_lines(arena, cache);
    SR_EACH(line, lines) {
        if (sr_strings_find(names, sr_text_slice(arena, *line, strcspn(*line, ":")))) {
            sr_buffer_add(parts, *line);
        }
    }
}

const char *sr_stored_basis(sr_arena *arena, const char *build, sr_strings inputs) {
    sr_arena scratch = {0};
    sr_buffer parts = {.arena = &scratch};
    add_flags(&scratch, &parts, build);
    SR_EACH(input, inputs) {
        if (sr_text_ends(*input, "/CMakeCache.txt")) {
            add_watched_entries(&scratch, &parts, build, *input);
        } else {
            sr_buffer_add(&parts, sr_stored_hash_file(&scratch, *input));
        }
    }
    const char *basis = sr_stored_hash(arena, sr_buffer_text(&parts));
    sr_arena_free(&scratch);
    return basis;
}
