#include "runtime/system/quote.h"

#include <ctype.h>
#include <string.h>

#include "lang/base/utf8.h"

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

static uint32_t next_character(const char **text) {
    uint32_t character = 0;
    *text += sr_utf8_read(*text, &character);
    return character;
}

/* Returns how many bytes at the start of the text can stand in a JSON string as they are. */
static size_t count_plain_json(const char *text) {
    size_t count = 0;
    while (text[count] >= ' ' && text[count] <= '~' && text[count] != '"' && text[count] != '\\') {
        count++;
    }
    return count;
}

static void add_json_character(sr_buffer *out, uint32_t character) {
    if (character == '\n') {
        sr_buffer_add(out, "\\n");
    } else if (character == '"' || character == '\\') {
        sr_buffer_print(out, "\\%c", (char)character);
    } else if (is_control(character)) {
        sr_buffer_print(out, "\\u%04x", character);
    } else {
        sr_utf8_write(out, character);
    }
}

void sr_quote_json(sr_buffer *out, const char *text) {
    sr_buffer_add_char(out, '"');
    while (*text) {
        size_t plain = count_plain_json(text);
        sr_buffer_add_bytes(out, text, plain);
        text += plain;
        if (*text) {
            add_json_character(out, next_character(&text));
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

static void add_visibly(sr_buffer *out, uint32_t character) {
    if ((is_control(character) && character != '\n' && character != '\t') || character == 0xFFFE ||
        character == 0xFFFF) {
        sr_buffer_print(out, "\\x%02x", character);
    } else {
        sr_utf8_write(out, character);
    }
}

void sr_quote_xml(sr_buffer *out, const char *text) {
    while (*text) {
        uint32_t character = next_character(&text);
        if (character == '<' || character == '>' || character == '&' || character == '"') {
            sr_buffer_print(out, "&#%u;", character);
        } else {
            add_visibly(out, character);
        }
    }
}

void sr_quote_terminal(sr_buffer *out, const char *text) {
    while (*text) {
        add_visibly(out, next_character(&text));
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

/* Copies one word to `*out` and moves both pointers past it. Returns false if a quote is left open. */
static bool split_word(const char **line, char **out) {
    char quote = 0;
    const char *at = *line;
    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\\\"$`", at[1])))) {
            *(*out)++ = *++at;
        } else if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else {
            *(*out)++ = *at;
        }
    }
    *(*out)++ = '\0';
    *line = at;
    return !quote;
}

bool sr_quote_split(sr_arena *arena, const char *line, sr_strings *words) {
    char *out = SR_NEW_ARRAY(arena, char, strlen(line) + 1);
    bool closed = true;
    while (*(line += strspn(line, " \t\n\r\f\v"))) {
        SR_PUSH(arena, *words, out);
        closed = split_word(&line, &out);
    }
    return closed;
}
