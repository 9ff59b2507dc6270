#include "runtime/system/quote.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/encoding.h"
#include "lang/support/utf8.h"

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

/* One character of a text, or one byte that is not UTF-8. JSON and XML cannot hold such a byte, so there it
   is written as an escape with the byte's number. */
typedef struct {
    const char *bytes;
    size_t length;
    uint32_t code; /* The number of the character, or else of the byte. */
    bool is_utf8;
} character;

/* Returns the first character of `*text`, and moves past it. */
static character take_character(const char **text) {
    character taken = {.bytes = *text};
    taken.length = sr_utf8_read(*text, &taken.code);
    taken.is_utf8 = taken.code != SR_UTF8_INVALID;
    if (!taken.is_utf8) {
        taken.code = (unsigned char)**text;
    }
    *text += taken.length;
    return taken;
}

static void add_json_character(sr_buffer *out, character next) {
    if (next.code == '"' || next.code == '\\') {
        sr_buffer_print(out, "\\%c", (char)next.code);
    } else if (next.code == '\n') {
        sr_buffer_add(out, "\\n");
    } else if (is_control(next.code) || !next.is_utf8) {
        sr_buffer_print(out, "\\u%04x", next.code);
    } else {
        sr_buffer_add_bytes(out, next.bytes, next.length);
    }
}

/* Returns how many bytes at the start of the text can stand in a JSON string as they are. */
static size_t count_plain_json(const char *text) {
    size_t count = 0;
    while (text[count] >= ' ' && text[count] <= '~' && text[count] != '"' && text[count] != '\\') {
        count++;
    }
    return count;
}

void sr_quote_json(sr_buffer *out, const char *text) {
    sr_buffer_add_char(out, '"');
    while (*text) {
        size_t plain = count_plain_json(text);
        sr_buffer_add_bytes(out, text, plain);
        text += plain;
        if (*text) {
            add_json_character(out, take_character(&text));
        }
    }
    sr_buffer_add_char(out, '"');
}

void sr_quote_json_list(sr_buffer *out, sr_strings texts) {
    sr_buffer_add_char(out, '[');
    SR_EACH(text, texts) {
        if (text != texts.items) {
            sr_buffer_add(out, ", ");
        }
        sr_quote_json(out, *text);
    }
    sr_buffer_add_char(out, ']');
}

void sr_quote_cmake(sr_buffer *out, const char *text) {
    sr_buffer_add_char(out, '"');
    for (; *text; text++) {
        if (*text == '\n') {
            sr_buffer_add(out, "\\n");
        } else if (*text == '\r') {
            sr_buffer_add(out, "\\r");
        } else if (strchr("\\\"$@", *text)) {
            sr_buffer_print(out, "\\%c", *text);
        } else {
            sr_buffer_add_char(out, *text);
        }
    }
    sr_buffer_add_char(out, '"');
}

void sr_quote_shell(sr_buffer *out, const char *text) {
    bool plain = *text != '\0';
    for (const char *at = text; *at && plain; at++) {
        plain = isalnum((unsigned char)*at) || strchr("%+,-./:=@_", *at);
    }
    if (plain) {
        sr_buffer_add(out, text);
    } else {
        sr_buffer_print(out, "'%s'", sr_text_replace(out->arena, text, "'", "'\\''"));
    }
}

/* Returns whether a terminal would act on the character instead of showing it, or XML would refuse it. */
static bool is_unprintable(uint32_t code) {
    if (code == '\n' || code == '\t') {
        return false;
    }
    return is_control(code) || code == 0xFFFE || code == 0xFFFF;
}

void sr_quote_xml(sr_buffer *out, const char *text) {
    while (*text) {
        character next = take_character(&text);
        if (is_unprintable(next.code)) {
            sr_buffer_print(out, "\\x%02x", next.code);
        } else if (!next.is_utf8 || strchr("<>&\"", *next.bytes)) {
            sr_buffer_print(out, "&#%u;", next.code);
        } else {
            sr_buffer_add_bytes(out, next.bytes, next.length);
        }
    }
}

void sr_quote_terminal(sr_buffer *out, const char *text) {
    while (*text) {
        character next = take_character(&text);
        if (is_unprintable(next.code)) {
            sr_buffer_print(out, "\\x%02x", next.code);
        } else {
            sr_buffer_add_bytes(out, next.bytes, next.length);
        }
    }
}

void sr_quote_golden(sr_buffer *out, const char *text) {
    static const sr_encoding latin1 = {"ISO-8859-1", ""};
    const char *rest = sr_quote(out->arena, sr_quote_terminal, text);
    while (*rest) {
        character next = take_character(&rest);
        if (next.is_utf8) {
            sr_buffer_add_bytes(out, next.bytes, next.length);
        } else if (!sr_encoding_decode(latin1, next.bytes, next.length, out)) {
            sr_buffer_print(out, "\\x%02x", next.code);
        }
    }
}

const char *sr_quote(sr_arena *arena, void (*quote)(sr_buffer *, const char *), const char *text) {
    sr_buffer out = {.arena = arena};
    quote(&out, text);
    return sr_buffer_text(&out);
}

const char *sr_quote_command(sr_arena *arena, sr_strings words) {
    sr_buffer out = {.arena = arena};
    SR_EACH(word, words) {
        if (word != words.items) {
            sr_buffer_add_char(&out, ' ');
        }
        sr_quote_shell(&out, *word);
    }
    return sr_buffer_text(&out);
}

/* Returns whether the text starts with a backslash that takes the next character literally. `quote` is the
   quote that is open there, or 0. */
static bool starts_with_escape(const char *text, char quote) {
    if (text[0] != '\\' || text[1] == '\0' || quote == '\'') {
        return false;
    }
    return !quote || strchr("\\\"$`", text[1]);
}

/* Copies one word without its quotes to `*out`, terminates it, and moves both pointers past it. Returns false
   if a quote is left open. */
static bool copy_word(const char **line, char **out) {
    const char *from = *line;
    char *to = *out;
    char quote = 0;
    for (; *from && (quote || !isspace((unsigned char)*from)); from++) {
        if (starts_with_escape(from, quote)) {
            from++;
            *to++ = *from;
        } else if (*from == quote) {
            quote = 0;
        } else if (!quote && (*from == '"' || *from == '\'')) {
            quote = *from;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    *line = from;
    *out = to + 1;
    return !quote;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\n\r\f\v");
}

bool sr_quote_split(sr_arena *arena, const char *line, sr_strings *words) {
    /* The words never need more room than the line, so they are all copied into one block. */
    char *out = SR_NEW_ARRAY(arena, char, strlen(line) + 1);
    bool closed = true;
    for (line = skip_spaces(line); *line; line = skip_spaces(line)) {
        SR_PUSH(arena, *words, out);
        closed = copy_word(&line, &out);
    }
    return closed;
}

const char *sr_quote_module_load(sr_arena *arena, const char *modules) {
    return sr_text_format(arena, "module load %s",
                          sr_quote_command(arena, sr_text_split(arena, modules, " ")));
}
