#include "lang/base/components.h"

#include <string.h>

const sr_component *sr_components_find(const sr_components *components, const char *name) {
    SR_EACH(component, *components) {
        bool covers = sr_text_ends(component->name, "*")
                          ? strncmp(name, component->name, strlen(component->name) - 1) == 0
                          : strcmp(name, component->name) == 0;
        if (covers || sr_strings_have(component->aliases, name)) {
            return component;
        }
    }
    return NULL;
}

sr_strings sr_components_names(sr_arena *arena, const sr_components *components) {
    sr_strings names = {0};
    SR_EACH(component, *components) {
        SR_PUSH(arena, names, component->name);
        sr_strings_append(arena, &names, component->aliases);
    }
    return names;
}
