#include "runtime/stored/table.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_TABLE = 1 << 30 };

static const char heading[] = "scorep-rules table 1\n";
static const char last_line[] = "end of the table\n";

static void add_escaped(sr_buffer *line, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "\t\n\\");
        sr_buffer_add_bytes(line, text, plain);
        text += plain;
        switch (*text) {
        case '\t': sr_buffer_add(line, "\\t"); break;
        case '\n': sr_buffer_add(line, "\\n"); break;
        case '\\': sr_buffer_add(line, "\\\\"); break;
        default: return;
        }
        text++;
    }
}

/* Every field ends with a tab, so that a key is a prefix of its own line alone. */
static void add_field(sr_buffer *line, const char *text) {
    add_escaped(line, text);
    sr_buffer_add_char(line, '\t');
}

void sr_table_add(sr_table_draft *draft, const char *key, sr_strings words) {
    sr_buffer line = {.arena = draft->arena};
    add_field(&line, key);
    SR_EACH(word, words) {
        add_field(&line, *word);
    }
    sr_buffer_add_char(&line, '\n');
    SR_PUSH(draft->arena, draft->lines, sr_buffer_text(&line));
}

void sr_table_add_word(sr_table_draft *draft, const char *key, const char *word) {
    sr_table_add(draft, key, (sr_strings){.items = &word, .count = 1});
}

const char *sr_table_format(sr_table_draft *draft) {
    sr_strings_sort_unique(&draft->lines);
    return sr_text_format(draft->arena, "%s%s%s", heading, sr_strings_join(draft->arena, draft->lines, ""),
                          last_line);
}

bool sr_table_parse(const char *bytes, size_t length, sr_table *table) {
    *table = (sr_table){0};
    if (length < strlen(heading) + strlen(last_line) || memcmp(bytes, heading, strlen(heading)) != 0) {
        return false;
    }
    const char *end = bytes + length - strlen(last_line);
    if (end[-1] != '\n' || memcmp(end, last_line, strlen(last_line)) != 0) {
        return false;
    }
    *table = (sr_table){bytes + strlen(heading), end};
    return true;
}

bool sr_table_open(const char *path, sr_table *table) {
    *table = (sr_table){0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    struct stat status;
    void *bytes = MAP_FAILED;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_TABLE) {
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    }
    close(file);
    return bytes != MAP_FAILED && sr_table_parse(bytes, (size_t)status.st_size, table);
}

/* Returns the line break that ends the line around `at`. A table's last byte is one. */
static const char *line_end(sr_table table, const char *at) {
    return memchr(at, '\n', (size_t)(table.end - at));
}

/* Compares the start of a line with `prefix`, as strncmp would if the line were terminated. */
static int compare_start(sr_table table, const char *line, const char *prefix) {
    size_t length = (size_t)(line_end(table, line) - line) + 1;
    if (length > strlen(prefix)) {
        length = strlen(prefix);
    }
    return memcmp(line, prefix, length);
}

/* Returns the first line that does not sort before `prefix`, or the table's end. This is a binary search over
   bytes, in which each middle moves back to the start of its line. */
static const char *first_line_from(sr_table table, const char *prefix) {
    const char *low = table.start;
    const char *high = table.end;
    while (low < high) {
        const char *middle = low + (high - low) / 2;
        const char *line_before = memrchr(low, '\n', (size_t)(middle - low));
        middle = low;
        if (line_before) {
            middle = line_before + 1;
        }
        if (compare_start(table, middle, prefix) < 0) {
            low = line_end(table, middle) + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static char unescape(char letter) {
    switch (letter) {
    case 't': return '\t';
    case 'n': return '\n';
    default: return letter;
    }
}

/* Returns the fields of a line: its key, and then its words. */
static sr_strings read_fields(sr_arena *arena, sr_table table, const char *line) {
    const char *end = line_end(table, line);
    char *out = SR_NEW_ARRAY(arena, char, (size_t)(end - line) + 1);
    const char *field = out;
    sr_strings fields = {0};
    for (const char *at = line; at < end; at++) {
        if (*at == '\t') {
            SR_PUSH(arena, fields, field);
            field = ++out;
        } else if (*at == '\\' && at + 1 < end) {
            *out++ = unescape(*++at);
        } else {
            *out++ = *at;
        }
    }
    return fields;
}

bool sr_table_find(sr_arena *arena, sr_table table, const char *key, sr_strings *words) {
    *words = (sr_strings){0};
    sr_buffer wanted = {.arena = arena};
    add_field(&wanted, key);
    const char *line = first_line_from(table, sr_buffer_text(&wanted));
    if (line == table.end || compare_start(table, line, sr_buffer_text(&wanted)) != 0) {
        return false;
    }
    sr_strings fields = read_fields(arena, table, line);
    for (size_t i = 1; i < fields.count; i++) {
        SR_PUSH(arena, *words, fields.items[i]);
    }
    return true;
}

sr_strings sr_table_words(sr_arena *arena, sr_table table, const char *key) {
    sr_strings words;
    sr_table_find(arena, table, key, &words);
    return words;
}

const char *sr_table_word(sr_arena *arena, sr_table table, const char *key) {
    sr_strings words = sr_table_words(arena, table, key);
    if (words.count == 0) {
        return NULL;
    }
    return words.items[0];
}

sr_strings sr_table_keys(sr_arena *arena, sr_table table, const char *prefix) {
    sr_buffer escaped = {.arena = arena};
    add_escaped(&escaped, prefix);
    const char *wanted = sr_buffer_text(&escaped);
    sr_strings keys = {0};
    const char *line = first_line_from(table, wanted);
    for (; line != table.end && compare_start(table, line, wanted) == 0; line = line_end(table, line) + 1) {
        sr_strings fields = read_fields(arena, table, line);
        if (fields.count > 0) {
            SR_PUSH(arena, keys, fields.items[0]);
        }
    }
    return keys;
}

/* Adds the keys of those lines of `table` that `other` lacks. It goes through both side by side. */
static void add_own_keys(sr_arena *arena, sr_table table, sr_table other, const char *prefix,
                         sr_strings *keys) {
    const char *twin = first_line_from(other, prefix);
    const char *line = first_line_from(table, prefix);
    for (; line != table.end && compare_start(table, line, prefix) == 0; line = line_end(table, line) + 1) {
        const char *whole = sr_text_slice(arena, line, (size_t)(line_end(table, line) - line) + 1);
        while (twin != other.end && compare_start(other, twin, whole) < 0) {
            twin = line_end(other, twin) + 1;
        }
        if (twin != other.end && compare_start(other, twin, whole) == 0) {
            continue;
        }
        sr_strings fields = read_fields(arena, table, line);
        if (fields.count > 0) {
            SR_PUSH(arena, *keys, fields.items[0]);
        }
    }
}

sr_strings sr_table_differing_keys(sr_arena *arena, sr_table left, sr_table right, const char *prefix) {
    sr_buffer escaped = {.arena = arena};
    add_escaped(&escaped, prefix);
    sr_strings keys = {0};
    add_own_keys(arena, left, right, sr_buffer_text(&escaped), &keys);
    add_own_keys(arena, right, left, sr_buffer_text(&escaped), &keys);
    sr_strings_sort_unique(&keys);
    return keys;
}
