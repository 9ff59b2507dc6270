/* The comments, strings, directives and continued lines of Fortran.

   A directive is a comment that starts with "$", or with a few letters and "$". It is read as code, and
   always starts with the token "!". So all of these are "!$omp end atomic":

       !$OMP END ATOMIC        C$OMP END             !$omp end &
                               C$OMP+ ATOMIC         !$omp& atomic                                          */
#include <string.h>

#include "runtime/evidence/tokens.h"

/* In fixed form, a character in this column, counted from 0, continues the line before. */
enum { CONTINUATION_COLUMN = 5, MOST_SENTINEL_LETTERS = 4 };

#define BLANKS " \t"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
    sr_source_tokens *out;
    bool is_fixed;
    char quote;        /* That of a string which is still open, or NUL. */
    bool is_continued; /* The last line of code in free form ended in "&". */
} splitter;

static bool ends_line(char character) {
    return !character || character == '\n';
}

/* Returns the length of a directive's start, such as "$omp", "$" or "dir$", or 0 if the text has none. */
static size_t sentinel_length(const char *comment) {
    if (*comment == '$') {
        return 1 + strspn(comment + 1, LETTERS);
    }
    size_t letters = strspn(comment, LETTERS);
    if (letters <= MOST_SENTINEL_LETTERS && comment[letters] == '$') {
        return letters + 1;
    }
    return 0;
}

static bool awaits_file_name(const sr_source_tokens *out) {
    return sr_tokens_last_is(out, 0, "include") &&
           (sr_tokens_last_is(out, 1, "") || sr_tokens_last_is(out, 1, "#"));
}

/* Whether the "&" at the start of the text continues a line in free form. */
static bool is_continuation(const splitter *state, const char *text) {
    char next = text[1 + strspn(text + 1, BLANKS)];
    return !state->is_fixed && (ends_line(next) || (next == '!' && !state->quote));
}

/* Reads the rest of a line. */
static void read_code(splitter *state, const char *text) {
    sr_source_tokens *out = state->out;
    state->is_continued = false;
    while (!ends_line(*text)) {
        if (*text == '&' && is_continuation(state, text)) {
            state->is_continued = true;
            return;
        }
        if (state->quote) {
            if (*text++ == state->quote) {
                state->quote = '\0';
            }
        } else if (*text == '!') {
            break;
        } else if (strchr("'\"<", *text) && awaits_file_name(out)) {
            text = sr_tokens_read_include(out, text);
        } else if (*text == '\'' || *text == '"') {
            state->quote = *text++;
            sr_tokens_add_whole(out, "\"");
        } else if (*text == ';') {
            sr_tokens_end_statement(out);
            text++;
        } else {
            sr_tokens_add(out, *text++);
        }
    }
    sr_tokens_add(out, ' ');
}

/* Starts a statement. `sentinel` is the start of a directive, with a `length` of 0 for any other. */
static void begin_statement(splitter *state, const char *sentinel, size_t length) {
    state->quote = '\0';
    sr_tokens_end_statement(state->out);
    if (length > 0) {
        sr_tokens_add_whole(state->out, "!");
    }
    for (size_t i = 0; i < length; i++) {
        sr_tokens_add(state->out, sentinel[i]);
    }
    sr_tokens_add(state->out, ' ');
}

static void read_free_line(splitter *state, const char *line) {
    const char *code = line + strspn(line, BLANKS);
    const char *sentinel = code + 1;
    size_t length = 0;
    if (*code == '!') {
        length = sentinel_length(sentinel);
        if (length == 0) {
            return;
        }
        code = sentinel + length + strspn(sentinel + length, BLANKS);
    }
    if (ends_line(*code) && length == 0) {
        return;
    }
    if (!state->is_continued) {
        begin_statement(state, sentinel, length);
    } else if (*code == '&') {
        code++; /* Only then may the line go on with the same word. */
    } else {
        sr_tokens_add(state->out, ' ');
    }
    read_code(state, code);
}

/* Returns where the code of a line in fixed form starts if it continues the one before, or else NULL. Its
   first `taken` columns hold the start of a directive. */
static const char *find_continued_code(const char *line, size_t taken) {
    if (line[0] == '\t' && line[1] >= '1' && line[1] <= '9') {
        return line + 2;
    }
    if (taken > CONTINUATION_COLUMN || taken + strspn(line + taken, " ") != CONTINUATION_COLUMN) {
        return NULL;
    }
    char mark = line[CONTINUATION_COLUMN];
    if (ends_line(mark) || strchr("0\t", mark)) {
        return NULL;
    }
    return line + CONTINUATION_COLUMN + 1;
}

static void read_fixed_line(splitter *state, const char *line) {
    size_t length = 0;
    size_t taken = 0;
    if (strchr("cC*!", *line)) {
        length = sentinel_length(line + 1);
        if (length == 0) {
            return;
        }
        if (length >= CONTINUATION_COLUMN) {
            length = CONTINUATION_COLUMN - 1;
        }
        taken = 1 + length;
    }
    const char *code = find_continued_code(line, taken);
    if (code) {
        read_code(state, code);
        return;
    }
    char first = line[strspn(line, BLANKS)];
    if (length > 0 || !(ends_line(first) || first == '!')) {
        begin_statement(state, line + 1, length);
        read_code(state, line + taken);
    }
}

/* CMake does not tell that a source has the property Fortran_FORMAT. But one in free form nearly always has a
   statement in the columns that fixed form keeps for labels. */
static bool fits_fixed_form(const char *text) {
    while (*text) {
        size_t indent = strspn(text, " ");
        bool is_letter = strspn(text + indent, LETTERS) > 0;
        if (is_letter && indent < CONTINUATION_COLUMN && !strchr("cCdD", *text)) {
            return false;
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return true;
}

void sr_tokens_split_fortran(sr_source_tokens *out, const char *text, bool is_fixed) {
    splitter state = {.out = out, .is_fixed = is_fixed && fits_fixed_form(text)};
    for (; *text; out->line++) {
        if (state.is_fixed) {
            read_fixed_line(&state, text);
        } else {
            read_free_line(&state, text);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}
