/* The comments, strings and directives of C, C++, CUDA and HIP. Each function that reads or skips something
   gets the text from its first character on, and returns what follows it. */
#include <string.h>

#include "runtime/evidence/tokens.h"

enum { LONGEST_RAW_DELIMITER = 16 };

/* Returns the length of a backslash that joins two lines, with its line end, or 0 if there is none. Compilers
   allow spaces between the two. */
static size_t splice_length(const char *text) {
    if (*text != '\\') {
        return 0;
    }
    size_t length = 1 + strspn(text + 1, " \t");
    if (text[length] != '\n') {
        return 0;
    }
    return length + 1;
}

/* Skips to behind `closing`, or to the end of the text if it never comes. */
static const char *skip_past(sr_source_tokens *out, const char *text, const char *closing) {
    const char *end = strstr(text, closing);
    if (end) {
        end += strlen(closing);
    } else {
        end = text + strlen(text);
    }
    for (; text < end; text++) {
        out->line += *text == '\n';
    }
    return end;
}

static const char *skip_line_comment(sr_source_tokens *out, const char *text) {
    while (*text && *text != '\n') {
        size_t splice = splice_length(text);
        out->line += splice > 0;
        text += splice > 0 ? splice : 1;
    }
    return text;
}

/* A quote that is never closed, as in "#error don't", ends with its line. */
static const char *skip_quoted(sr_source_tokens *out, const char *text) {
    char quote = *text++;
    while (*text && *text != quote && *text != '\n') {
        if (*text == '\\' && text[1]) {
            text++;
            out->line += *text == '\n';
        }
        text++;
    }
    return text + (*text == quote);
}

static bool follows_raw_prefix(const sr_source_tokens *out) {
    static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R"};
    for (size_t i = 0; out->in_word && i < SR_COUNT(prefixes); i++) {
        if (sr_tokens_last_is(out, 0, prefixes[i])) {
            return true;
        }
    }
    return false;
}

static const char *skip_raw_string(sr_source_tokens *out, const char *text) {
    int length = 0;
    while (length <= LONGEST_RAW_DELIMITER && !strchr("( \n\"", text[1 + length])) {
        length++;
    }
    if (text[1 + length] != '(') {
        return skip_quoted(out, text);
    }
    return skip_past(out, text, sr_text_format(out->arena, ")%.*s\"", length, text + 1));
}

/* Reads the string of _Pragma("omp barrier") as the directive that it stands for. */
static const char *read_pragma(sr_source_tokens *out, const char *text) {
    sr_tokens_end_statement(out);
    sr_tokens_add_whole(out, "#");
    sr_tokens_add_whole(out, "pragma");
    const char *end = skip_quoted(out, text);
    for (; text < end; text++) {
        if (*text != '"') {
            sr_tokens_add(out, *text);
        }
    }
    sr_tokens_end_statement(out);
    return end;
}

static const char *read_string(sr_source_tokens *out, const char *text) {
    if (sr_tokens_last_is(out, 0, "(") && sr_tokens_last_is(out, 1, "_Pragma")) {
        return read_pragma(out, text);
    }
    bool is_raw = follows_raw_prefix(out);
    /* The string leaves a token, so that no phrase is made of the words on its two sides. */
    sr_tokens_add_whole(out, "\"");
    if (is_raw) {
        return skip_raw_string(out, text);
    }
    return skip_quoted(out, text);
}

static bool awaits_file_name(const sr_source_tokens *out) {
    return sr_tokens_last_is(out, 1, "#") &&
           (sr_tokens_last_is(out, 0, "include") || sr_tokens_last_is(out, 0, "include_next"));
}

/* An apostrophe within a number, as in 1'000, starts no character. */
static bool is_in_number(const sr_source_tokens *out) {
    return out->in_word && strchr("0123456789", out->tokens.items[out->tokens.count - 1].text[0]);
}

void sr_tokens_split_c(sr_source_tokens *out, const char *text) {
    bool in_directive = false;
    while (*text) {
        if (sr_tokens_is_word_character(*text) || *text == ' ') {
            sr_tokens_add(out, *text++);
        } else if (splice_length(text) > 0) {
            text += splice_length(text);
            out->line++;
        } else if (*text == '\n') {
            if (in_directive) {
                sr_tokens_end_statement(out);
            }
            in_directive = false;
            sr_tokens_add(out, *text++);
            out->line++;
        } else if (text[0] == '/' && text[1] == '/') {
            text = skip_line_comment(out, text);
        } else if (text[0] == '/' && text[1] == '*') {
            sr_tokens_add(out, ' ');
            text = skip_past(out, text + 2, "*/");
        } else if ((*text == '"' || *text == '<') && awaits_file_name(out)) {
            text = sr_tokens_read_include(out, text);
        } else if (*text == '"') {
            text = read_string(out, text);
        } else if (*text == '\'' && is_in_number(out)) {
            text++;
        } else if (*text == '\'') {
            sr_tokens_add_whole(out, "\"");
            text = skip_quoted(out, text);
        } else {
            in_directive |= *text == '#';
            sr_tokens_add(out, *text++);
        }
    }
}
