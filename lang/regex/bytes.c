/* The functions here that read part of a bracket expression move `*at` past that part and add its bytes to
   the set. They return NULL, or a message that says what is wrong. */
#include "lang/regex/bytes.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* The classes that can be written as [:name:]. */
static const struct {
    const char *name;
    int (*has)(int);
} classes[] = {{"alnum", isalnum}, {"alpha", isalpha}, {"blank", isblank}, {"cntrl", iscntrl},
               {"digit", isdigit}, {"graph", isgraph}, {"lower", islower}, {"print", isprint},
               {"punct", ispunct}, {"space", isspace}, {"upper", isupper}, {"xdigit", isxdigit}};

void sr_bytes_add_range(sr_bytes *set, unsigned char first, unsigned char last) {
    for (unsigned byte = first; byte <= last; byte++) {
        set->bits[byte / 8] |= (uint8_t)(1U << byte % 8);
    }
}

void sr_bytes_add_other_case(sr_bytes *set) {
    for (int letter = 0; letter <= 'z' - 'a'; letter++) {
        unsigned char lower = (unsigned char)('a' + letter);
        unsigned char upper = (unsigned char)('A' + letter);
        if (sr_bytes_have(set, lower) || sr_bytes_have(set, upper)) {
            sr_bytes_add_range(set, lower, lower);
            sr_bytes_add_range(set, upper, upper);
        }
    }
}

/* Adds every byte for which a function of <ctype.h> is true. */
static void add_class(sr_bytes *set, int (*has)(int)) {
    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        if (has(byte)) {
            sr_bytes_add_range(set, (unsigned char)byte, (unsigned char)byte);
        }
    }
}

static void invert(sr_bytes *set) {
    for (size_t i = 0; i < SR_COUNT(set->bits); i++) {
        set->bits[i] = (uint8_t)~set->bits[i];
    }
}

bool sr_bytes_is_word(unsigned char byte) {
    return isalnum(byte) || byte == '_';
}

void sr_bytes_read_escape(sr_bytes *set, char letter) {
    if (letter == 'w' || letter == 'W') {
        add_class(set, isalnum);
        sr_bytes_add_range(set, '_', '_');
    } else {
        add_class(set, isspace);
    }
    if (letter == 'W' || letter == 'S') {
        invert(set);
    }
}

/* Reads "[:name:]". */
static const char *read_class(sr_bytes *set, const char **at) {
    const char *name = *at + 2;
    for (size_t i = 0; i < SR_COUNT(classes); i++) {
        size_t length = strlen(classes[i].name);
        if (sr_text_starts(name, classes[i].name) && sr_text_starts(name + length, ":]")) {
            add_class(set, classes[i].has);
            *at = name + length + 2;
            return NULL;
        }
    }
    return "'[:' starts no known class; they are [:alnum:], [:alpha:], [:blank:], [:cntrl:], [:digit:], "
           "[:graph:], [:lower:], [:print:], [:punct:], [:space:], [:upper:] and [:xdigit:]";
}

/* Reads "a", "[.a.]" or "[=a=]", which all stand for one byte in the C locale. */
static const char *read_byte(const char **at, unsigned char *byte) {
    const char *text = *at;
    if (!sr_text_starts(text, "[.") && !sr_text_starts(text, "[=")) {
        *byte = (unsigned char)*text;
        *at += 1;
        return NULL;
    }
    if (!text[2] || text[3] != text[1] || text[4] != ']') {
        return "'[.' and '[=' take one character, as in [[.a.]] and [[=a=]]";
    }
    *byte = (unsigned char)text[2];
    *at += 5;
    return NULL;
}

/* Returns whether `at` is the "-" of a range. A "-" before the closing bracket stands for itself. */
static bool is_range_dash(const char *at) {
    return at[0] == '-' && at[1] && at[1] != ']';
}

/* Adds a range as the expression gives it, and refuses one that runs backwards. */
static const char *add_ordered_range(sr_bytes *set, unsigned char first, unsigned char last) {
    if (first > last) {
        return "a range in '[...]' runs backwards; put a plain '-' last";
    }
    sr_bytes_add_range(set, first, last);
    return NULL;
}

/* Reads one class, byte or range. */
static const char *read_posix_item(sr_bytes *set, const char **at, bool is_first) {
    static const char *const bad_end =
        "a range in '[...]' needs a character at each end; put a plain '-' last";
    if (sr_text_starts(*at, "[:")) {
        return read_class(set, at);
    }
    if (!is_first && is_range_dash(*at)) {
        return bad_end;
    }
    bool may_start_range = !sr_text_starts(*at, "[=");
    unsigned char first = 0;
    const char *problem = read_byte(at, &first);
    unsigned char last = first;
    if (!problem && may_start_range && is_range_dash(*at)) {
        *at += 1;
        if (sr_text_starts(*at, "[:") || sr_text_starts(*at, "[=")) {
            return bad_end;
        }
        problem = read_byte(at, &last);
    }
    if (problem) {
        return problem;
    }
    return add_ordered_range(set, first, last);
}

/* Reads one byte, or the "-z" of a range. CMake starts that at the byte before, so [a-c-e] is [a-e]. */
static const char *read_cmake_item(sr_bytes *set, const char **at, bool is_first) {
    const unsigned char *text = (const unsigned char *)*at;
    if (!is_first && is_range_dash(*at)) {
        *at += 2;
        return add_ordered_range(set, text[-1], text[1]);
    }
    *at += 1;
    return add_ordered_range(set, text[0], text[0]);
}

const char *sr_bytes_read_brackets(sr_bytes *set, const char **at, sr_regex_dialect dialect,
                                   bool ignores_case) {
    bool inverted = **at == '^';
    if (inverted) {
        *at += 1;
    }
    /* A "]" that comes first stands for itself. */
    for (bool is_first = true; is_first || **at != ']'; is_first = false) {
        const char *problem = NULL;
        if (!**at) {
            problem = "a '[' is not closed; write '[[]' for the character";
        } else if (dialect == SR_REGEX_CMAKE) {
            problem = read_cmake_item(set, at, is_first);
        } else {
            problem = read_posix_item(set, at, is_first);
        }
        if (problem) {
            return problem;
        }
    }
    *at += 1;
    /* This comes first, so that [^a] leaves out "A" too. */
    if (ignores_case) {
        sr_bytes_add_other_case(set);
    }
    if (inverted) {
        invert(set);
    }
    return NULL;
}
