#include "runtime/report/names.h"

/* Further sources of a step are only counted. */
enum { MOST_SOURCES = 4 };

const char *sr_names_abridge(sr_arena *arena, sr_strings names, size_t most) {
    if (names.count <= most) {
        return sr_strings_join(arena, names, ", ");
    }
    sr_strings shown = {.items = names.items, .count = most};
    return sr_text_format(arena, "%s and %zu more", sr_strings_join(arena, shown, ", "), names.count - most);
}

void sr_names_write_sources(sr_buffer *out, sr_strings sources) {
    if (sources.count > 0) {
        sr_buffer_print(out, "    %-8s for %s\n", "", sr_names_abridge(out->arena, sources, MOST_SOURCES));
    }
}
