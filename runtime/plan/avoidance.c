#include "runtime/plan/avoidance.h"

void sr_avoidances_add(sr_arena *arena, sr_avoidances *list, sr_avoidance avoidance) {
    SR_EACH(earlier, *list) {
        if (earlier->place == avoidance.place) {
            return;
        }
    }
    avoidance.reason = sr_text_copy(arena, avoidance.reason);
    SR_PUSH(arena, *list, avoidance);
}

static size_t count_with_strength(sr_avoidances list, sr_strength strength) {
    size_t count = 0;
    SR_EACH(avoidance, list) {
        if (avoidance->strength == strength) {
            count++;
        }
    }
    return count;
}

bool sr_avoidances_are_lighter(sr_avoidances left, sr_avoidances right) {
    static const sr_strength strongest_first[] = {SR_FORCE, SR_PLAIN, SR_WEAK};
    for (size_t i = 0; i < SR_COUNT(strongest_first); i++) {
        size_t left_count = count_with_strength(left, strongest_first[i]);
        size_t right_count = count_with_strength(right, strongest_first[i]);
        if (left_count != right_count) {
            return left_count < right_count;
        }
    }
    return false;
}

const char *sr_avoidance_describe(sr_arena *arena, const sr_avoidance *avoidance) {
    return sr_text_format(arena, "%s [%s; %s]", avoidance->reason, avoidance->rule->name, avoidance->target);
}
