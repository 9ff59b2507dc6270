#include "runtime/launch/depfile.h"

#include <string.h>

#include "lang/support/file.h"

enum { LARGEST_DEPFILE = 64 << 20 };

static bool is_continuation(const char *at) {
    return at[0] == '\\' && at[1] == '\n';
}

static bool ends_word(const char *at) {
    return strchr(" \t\n", *at) || is_continuation(at);
}

static const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t' || is_continuation(at)) {
        if (is_continuation(at)) {
            at++;
        }
        at++;
    }
    return at;
}

/* Whether the character only protects the next one. Make reads "\ ", "\#", "\:" and "$$" as their second. */
static bool is_escape(const char *at) {
    if (at[0] == '\\') {
        return at[1] && strchr(" #:", at[1]);
    }
    return at[0] == '$' && at[1] == '$';
}

sr_depfile sr_depfile_parse(sr_arena *arena, const char *text) {
    const char *colon = strchr(text, ':');
    while (colon && !ends_word(colon + 1)) {
        colon = strchr(colon + 1, ':');
    }
    if (!colon) {
        return (sr_depfile){0};
    }
    sr_depfile rule = {.targets = sr_text_slice(arena, text, (size_t)(colon - text))};
    char *out = SR_NEW_ARRAY(arena, char, strlen(colon));
    for (const char *at = skip_blanks(colon + 1); *at && *at != '\n'; at = skip_blanks(at)) {
        SR_PUSH(arena, rule.files, out);
        for (; !ends_word(at); at++) {
            if (is_escape(at)) {
                at++;
            }
            *out++ = *at;
        }
        out++;
    }
    return rule;
}

sr_depfile sr_depfile_read(sr_arena *arena, const char *path) {
    const char *text = sr_file_read(arena, path, LARGEST_DEPFILE, NULL);
    if (!text || !sr_text_ends(text, "\n") || sr_text_ends(text, "\\\n")) {
        return (sr_depfile){0};
    }
    return sr_depfile_parse(arena, text);
}

static void add_escaped(sr_buffer *out, const char *file) {
    for (; *file; file++) {
        if (*file == '$') {
            sr_buffer_add_char(out, '$');
        } else if (*file == ' ' || *file == '#') {
            sr_buffer_add_char(out, '\\');
        }
        sr_buffer_add_char(out, *file);
    }
}

const char *sr_depfile_format(sr_arena *arena, const sr_depfile *rule) {
    sr_buffer out = {.arena = arena};
    sr_buffer_print(&out, "%s:", rule->targets);
    SR_EACH(file, rule->files) {
        if (sr_file_exists(*file)) {
            sr_buffer_add(&out, " \\\n ");
            add_escaped(&out, *file);
        }
    }
    sr_buffer_add_char(&out, '\n');
    return sr_buffer_text(&out);
}
