#include "runtime/cmake/recording/imported.h"

#include <ctype.h>

/* CMake spells the configuration of a build without a build type "NOCONFIG". */
static const char *spelled(const char *config) {
    return *config ? config : "NOCONFIG";
}

/* Returns the property NAME_CONFIG, or NAME if `config` is empty. */
static const char *property_for(sr_arena *arena, const sr_recorded_target *target, const char *name,
                                const char *config) {
    if (!*config) {
        return sr_recorded_property(target, name);
    }
    char *full_name = sr_text_copy(arena, sr_text_format(arena, "%s_%s", name, config));
    for (char *at = full_name; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return sr_recorded_property(target, full_name);
}

sr_strings sr_imported_mapped_configs(sr_arena *arena, const sr_recorded_target *target, const char *config) {
    return sr_text_split(arena, property_for(arena, target, "MAP_IMPORTED_CONFIG", spelled(config)), ";");
}

/* CMake takes the first of the target's configurations that has a file. It tries the mapped ones or else the
   project's own, then the properties without a configuration, for which this returns "", and then all. */
static const char *chosen_config(sr_arena *arena, const sr_recorded_target *target, const char *config) {
    sr_strings choices = sr_imported_mapped_configs(arena, target, config);
    if (choices.count == 0) {
        SR_PUSH(arena, choices, spelled(config));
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
    if (*value) {
        return value;
    }
    return sr_recorded_property(target, name);
}
