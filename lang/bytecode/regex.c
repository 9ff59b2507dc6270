#include "lang/bytecode/regex.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* libc copies a part for each repetition, so the size that counts is the one with repetitions written out. */
enum { LARGEST_SIZE = 4000, DEEPEST_GROUP = 20, DEEPEST_REPEAT = 3 };

typedef struct {
    size_t size;
    size_t repeats; /* How deeply repetitions nest in it. */
} cost;

static const char *skip_bracket(const char *at) {
    at += at[1] == '^' ? 2 : 1;
    for (at += *at == ']'; *at && *at != ']'; at++) {
        const char *end = at[0] == '[' && at[1] && strchr(":.=", at[1]) ? strchr(at + 2, ']') : NULL;
        at = end ? end : at;
    }
    return *at ? at : at - 1;
}

/* How many copies the repetition at `*at` makes. Leaves `*at` on its last character. */
static size_t read_copies(const char **at) {
    size_t copies = **at == '+' ? 2 : 1;
    for (bool bounded = **at == '{'; bounded && (isdigit((unsigned char)(*at)[1]) || (*at)[1] == ',');
         ++*at) {
        unsigned long bound = isdigit((unsigned char)**at) ? 0 : strtoul(*at + 1, NULL, 10);
        copies = bound >= LARGEST_SIZE ? LARGEST_SIZE : bound >= copies ? bound + 1 : copies;
    }
    *at += (*at)[1] == '}' && !strchr("*+?", **at);
    return copies;
}

static void absorb(cost *group, cost part) {
    group->size += part.size;
    group->repeats = part.repeats > group->repeats ? part.repeats : group->repeats;
}

static const char *find_excess(const char *at) {
    cost groups[DEEPEST_GROUP + 1] = {{0}};
    cost last = {0}; /* The part that a repetition would apply to. */
    for (size_t depth = 0; *at; at++) {
        if (last.size + groups[depth].size > LARGEST_SIZE || last.repeats > DEEPEST_REPEAT) {
            break;
        }
        if (strchr("*+?{", *at)) {
            last = (cost){(last.size + 1) * read_copies(&at), last.repeats + 1};
            continue;
        }
        absorb(&groups[depth], last);
        last = (cost){1, 0};
        if (*at == '(' && depth == DEEPEST_GROUP) {
            break;
        }
        if (*at == '(') {
            groups[++depth] = (cost){0};
        } else if (*at == ')' && depth > 0) {
            last = groups[depth--];
        } else if (*at == '[') {
            at = skip_bracket(at);
        } else if (*at == '\\' && at[1] && isalnum((unsigned char)*++at) && !strchr("wWsSbB", *at)) {
            return "POSIX has no back-references, and no classes such as \\d; write [0-9]";
        }
    }
    return *at || last.size > LARGEST_SIZE || last.repeats > DEEPEST_REPEAT
               ? "it is too large, or nests too deeply"
               : NULL;
}

const char *sr_regex_compile(sr_arena *arena, regex_t *regex, const char *expression) {
    char reason[128];
    const char *excess = find_excess(expression);
    int failure = excess ? 0 : regcomp(regex, expression, REG_EXTENDED | REG_NOSUB);
    if (failure) {
        regerror(failure, regex, reason, sizeof reason);
    }
    return excess || failure ? sr_text_format(arena, "bad regular expression: %s", excess ? excess : reason)
                             : NULL;
}
