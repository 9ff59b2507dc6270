/* Terms of the rule language that the syntax tree and the bytecode share. */
#ifndef SR_DOMAIN_TERMS_H
#define SR_DOMAIN_TERMS_H

#include <stdbool.h>

/* How deep parentheses may nest, and how long a chain of `let` names may be. */
enum { SR_MAX_NESTING = 200, SR_MAX_LET_DEPTH = 1000 };

/* Whether an output is marked `weak`, unmarked or marked `force`. They stand in rising order. */
typedef enum { SR_WEAK, SR_PLAIN, SR_FORCE } sr_strength;

/* What `link`, `library`, `flag`, `calls`, `defines` and `mentions` look for. */
typedef enum {
    SR_REACH_TARGET,
    SR_REACH_LIBRARY,
    SR_REACH_FLAG,
    SR_REACH_CALL,
    SR_REACH_DEFINITION,
    SR_REACH_MENTION
} sr_reach;

/* Whether it is looked for in the code itself, and not in the description of the build. */
static inline bool sr_reach_is_evidence(sr_reach reach) {
    return reach >= SR_REACH_CALL;
}

#endif
