#include "runtime/report/names.h"

const char *sr_names_abridge(sr_arena *arena, sr_strings names, size_t most) {
    if (names.count <= most) {
        return sr_strings_join(arena, names, ", ");
    }
    sr_strings shown = {.items = names.items, .count = most};
    return sr_text_format(arena, "%s and %zu more", sr_strings_join(arena, shown, ", "), names.count - most);
}
