#include "runtime/cmake/import/imported.h"

#include <ctype.h>

/* The property NAME_CONFIG, or NAME for an empty `config`. */
static const char *property_for(sr_arena *arena, const sr_recorded_target *target, const char *name,
                                const char *config) {
    char *full_name = sr_text_copy(arena, *config ? sr_text_format(arena, "%s_%s", name, config) : name);
    for (char *at = full_name; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return sr_recorded_property(target, full_name);
}

sr_strings sr_imported_mapped_configs(sr_arena *arena, const sr_recorded_target *target, const char *config) {
    return sr_text_split(
        arena, property_for(arena, target, "MAP_IMPORTED_CONFIG", *config ? config : "NOCONFIG"), ";");
}

/* CMake takes the first that has a file: a mapped one, the same one, the plain properties, then any. */
static const char *chosen_config(sr_arena *arena, const sr_recorded_target *target, const char *config) {
    sr_strings choices = sr_imported_mapped_configs(arena, target, config);
    if (choices.count == 0) {
        SR_PUSH(arena, choices, *config ? config : "NOCONFIG");
    }
    SR_PUSH(arena, choices, "");
    sr_strings available = sr_text_split(arena, sr_recorded_property(target, "IMPORTED_CONFIGURATIONS"), ";");
    sr_strings_append(arena, &choices, available);
    SR_EACH(choice, choices) {
        if (*property_for(arena, target, "IMPORTED_LOCATION", *choice) ||
            *property_for(arena, target, "IMPORTED_LIBNAME", *choice)) {
            return *choice;
        }
    }
    return "";
}

const char *sr_imported_property(sr_arena *arena, const sr_recorded_target *target, const char *config,
                                 const char *name) {
    const char *value = property_for(arena, target, name, chosen_config(arena, target, config));
    return *value ? value : sr_recorded_property(target, name);
}
