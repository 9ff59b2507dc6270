/* Which operands are checked. An entry of a list has its own place, which may be in another file than the
   test. So what a site adds to a shipped list is checked as the shipped rules use it. */
#include "lang/compile/linter.h"

bool sr_lint_is_trusted(const sr_linter *linter, sr_span span) {
    SR_EACH(source, linter->trusted) {
        if (*source == span.source) {
            return true;
        }
    }
    return false;
}

const char *sr_lint_key(sr_arena *arena, const sr_statement *statement) {
    return sr_text_format(arena, "%p", (const void *)statement);
}

/* Returns the key in `entries` for a use of the operand. The empty use stands for its slip. */
static const char *key_of(sr_arena *arena, const sr_operand *operand, const char *use) {
    return sr_text_format(arena, "%p %u %s", (const void *)operand->span.source, operand->span.offset, use);
}

bool sr_lint_wants_check(sr_linter *linter, const sr_operand *operand, const char *use) {
    if (sr_lint_is_trusted(linter, operand->span)) {
        return false;
    }
    if (!operand->list) {
        return true;
    }
    sr_arena scratch = {0};
    bool wanted = !sr_map_find(&linter->entries, key_of(&scratch, operand, "")) &&
                  sr_map_mark(linter->arena, &linter->entries, key_of(&scratch, operand, use));
    sr_arena_free(&scratch);
    return wanted;
}

void sr_lint_mark_slip(sr_linter *linter, const sr_operand *operand) {
    if (operand->list) {
        sr_map_mark(linter->arena, &linter->entries, key_of(linter->arena, operand, ""));
    }
}
