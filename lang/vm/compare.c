#include "lang/vm/compare.h"

#include "lang/regex/regex.h"

/* Compiled expressions are kept only up to this total size, since rules can compute any number of them. */
enum { MOST_KEPT_REGEX_PARTS = 500000 };

/* Compiles an expression that the cache has no room for, matches it once, and frees it. */
static bool matches_uncached(const char *text, const char *expression) {
    sr_arena temporary = {0};
    const char *problem = NULL;
    const sr_regex *regex = sr_regex_compile(&temporary, expression, SR_REGEX_POSIX, &problem);
    bool result = sr_regex_matches(regex, text);
    sr_arena_free(&temporary);
    return result;
}

static bool matches(sr_regex_cache *cache, const char *text, const char *expression, sr_arena *scratch,
                    const char **problem) {
    const sr_regex *regex = sr_map_get(&cache->compiled, expression);
    if (regex) {
        return sr_regex_matches(regex, text);
    }
    *problem = sr_regex_check(scratch, expression, SR_REGEX_POSIX);
    if (*problem) {
        return false;
    }
    if (cache->parts >= MOST_KEPT_REGEX_PARTS) {
        return matches_uncached(text, expression);
    }
    regex = sr_regex_compile(cache->arena, expression, SR_REGEX_POSIX, problem);
    sr_map_set(cache->arena, &cache->compiled, expression, regex);
    cache->parts += sr_regex_parts(regex);
    return sr_regex_matches(regex, text);
}

bool sr_compare_texts(sr_regex_cache *cache, sr_opcode opcode, const char *left, const char *right,
                      sr_arena *scratch, const char **problem) {
    if (opcode == SR_OP_MATCHES && left && right) {
        return matches(cache, left, right, scratch, problem);
    }
    return sr_opcode_compare(opcode, left, right);
}
