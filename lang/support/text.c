#include "lang/support/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

char *sr_text_slice(sr_arena *arena, const char *start, size_t length) {
    return memcpy(SR_NEW_ARRAY(arena, char, length + 1), start, length);
}

char *sr_text_copy(sr_arena *arena, const char *text) {
    return sr_text_slice(arena, text, strlen(text));
}

char *sr_text_lower(sr_arena *arena, const char *text) {
    char *lower = sr_text_copy(arena, text);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return lower;
}

const char *sr_text_vformat(sr_arena *arena, const char *format, va_list arguments) {
    sr_buffer buffer = {.arena = arena};
    sr_buffer_vprint(&buffer, format, arguments);
    return sr_buffer_text(&buffer);
}

const char *sr_text_format(sr_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sr_text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool sr_text_equal(const char *left, const char *right) {
    if (left == right) {
        return true;
    }
    return left && right && strcmp(left, right) == 0;
}

bool sr_text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool sr_text_ends(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

static bool is_glob_syntax(char character) {
    return character == '*' || character == '?' || character == '[' || character == '\\';
}

bool sr_text_like(const char *text, const char *glob) {
    /* Most texts differ from most globs before the first wildcard, and this is much cheaper than fnmatch. */
    for (; !is_glob_syntax(*glob); glob++, text++) {
        if (*glob != *text) {
            return false;
        }
        if (*glob == '\0') {
            return true;
        }
    }
    return fnmatch(glob, text, 0) == 0;
}

bool sr_text_like_any(const char *text, sr_strings globs) {
    SR_EACH(glob, globs) {
        if (sr_text_like(text, *glob)) {
            return true;
        }
    }
    return false;
}

const char *sr_text_replace(sr_arena *arena, const char *text, const char *old, const char *replacement) {
    const char *found = strstr(text, old);
    if (!found) {
        return text;
    }
    sr_buffer result = {.arena = arena};
    for (; found; found = strstr(text, old)) {
        sr_buffer_add_bytes(&result, text, (size_t)(found - text));
        sr_buffer_add(&result, replacement);
        text = found + strlen(old);
    }
    sr_buffer_add(&result, text);
    return sr_buffer_text(&result);
}

sr_strings sr_text_split(sr_arena *arena, const char *text, const char *separators) {
    sr_strings pieces = {0};
    if (!text) {
        return pieces;
    }
    text += strspn(text, separators);
    while (*text) {
        size_t length = strcspn(text, separators);
        SR_PUSH(arena, pieces, sr_text_slice(arena, text, length));
        text += length;
        text += strspn(text, separators);
    }
    return pieces;
}

const char *sr_text_plural(size_t count) {
    return count == 1 ? "" : "s";
}

void sr_strings_append(sr_arena *arena, sr_strings *strings, sr_strings more) {
    SR_EACH(text, more) {
        SR_PUSH(arena, *strings, *text);
    }
}

const char *sr_strings_join(sr_arena *arena, sr_strings strings, const char *separator) {
    sr_buffer result = {.arena = arena};
    SR_EACH(text, strings) {
        if (text != strings.items) {
            sr_buffer_add(&result, separator);
        }
        sr_buffer_add(&result, *text);
    }
    return sr_buffer_text(&result);
}

sr_strings sr_strings_matching(sr_arena *arena, sr_strings strings, sr_strings globs) {
    sr_strings matching = {0};
    SR_EACH(text, strings) {
        if (sr_text_like_any(*text, globs)) {
            SR_PUSH(arena, matching, *text);
        }
    }
    return matching;
}

bool sr_strings_have(sr_strings strings, const char *text) {
    SR_EACH(candidate, strings) {
        if (sr_text_equal(*candidate, text)) {
            return true;
        }
    }
    return false;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool sr_strings_find(sr_strings sorted, const char *text) {
    if (sorted.count == 0) {
        return false;
    }
    return bsearch(&text, sorted.items, sorted.count, sizeof text, compare_texts) != NULL;
}

void sr_strings_sort_unique(sr_strings *strings) {
    SR_SORT(*strings, compare_texts);
    size_t kept = 0;
    SR_EACH(text, *strings) {
        if (kept == 0 || strcmp(strings->items[kept - 1], *text) != 0) {
            strings->items[kept++] = *text;
        }
    }
    strings->count = kept;
}
