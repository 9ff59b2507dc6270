/* The comparisons of the rule language, from `==` to `matches`. Private to lang/vm. */
#ifndef SR_VM_COMPARE_H
#define SR_VM_COMPARE_H

#include "lang/bytecode/opcodes.h"
#include "lang/support/map.h"

/* The regular expressions that have been compiled. A new one needs only its `arena`. */
typedef struct {
    sr_arena *arena;
    sr_map compiled; /* It maps an expression to its sr_regex. */
    size_t parts;    /* The total size of the compiled expressions. */
} sr_regex_cache;

/* Compares two texts as the opcode says. An unset text, which is NULL, is unequal to everything and
   passes no other comparison. A bad regular expression matches nothing, and sets `*problem` to a
   message in `scratch`. */
bool sr_compare_texts(sr_regex_cache *cache, sr_opcode opcode, const char *left, const char *right,
                      sr_arena *scratch, const char **problem);

#endif
