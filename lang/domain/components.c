#include "lang/domain/components.h"

#include <string.h>

/* Returns the component that was declared first. Either may be NULL, and then the other is returned. */
static const sr_component *earlier(const sr_component *left, const sr_component *right) {
    if (!left || (right && right->index < left->index)) {
        return right;
    }
    return left;
}

/* Lets `spelling` stand for the component, unless it already stands for one that was declared earlier. */
static void add_spelling(sr_arena *arena, sr_components *components, const sr_component *component,
                         const char *spelling) {
    const sr_component *holder = sr_map_get(&components->spellings, spelling);
    sr_map_set(arena, &components->spellings, spelling, earlier(holder, component));
}

/* Enters what stands before the final "*" of `name` into one of the two maps of prefixes. */
static void add_prefix(sr_arena *arena, sr_components *components, sr_map *prefixes, const char *name,
                       const sr_component *family) {
    size_t length = strlen(name) - 1;
    sr_map_entry *entry = sr_map_enter(arena, prefixes, sr_text_slice(arena, name, length));
    entry->value = (void *)earlier(entry->value, family);
    if (length > components->longest_prefix) {
        components->longest_prefix = length;
    }
}

void sr_components_add_alias(sr_arena *arena, sr_components *components, sr_component *component,
                             const char *alias) {
    SR_PUSH(arena, component->aliases, alias);
    add_spelling(arena, components, component, alias);
    if (sr_text_ends(component->name, "*") && sr_text_ends(alias, "*")) {
        add_prefix(arena, components, &components->alias_prefixes, alias, component);
    }
}

sr_component *sr_components_enter(sr_arena *arena, sr_components *components, const char *name) {
    sr_component *component = SR_MAP_OBTAIN(arena, &components->by_name, name, sr_component);
    if (component->name) {
        return component;
    }
    *component = (sr_component){.name = name, .index = components->by_name.entries.count - 1};
    add_spelling(arena, components, component, name);
    if (sr_text_ends(name, "*")) {
        add_prefix(arena, components, &components->prefixes, name, component);
    }
    return component;
}

const sr_component *sr_components_find(const sr_components *components, const char *name) {
    const sr_component *found = sr_map_get(&components->spellings, name);
    /* Each start of the name may be a family's prefix. Looking these up costs the same however many families
       there are. */
    sr_arena scratch = {0};
    size_t longest = strnlen(name, components->longest_prefix);
    char *prefix = sr_text_slice(&scratch, name, longest);
    for (size_t length = longest + 1; length-- > 0;) {
        prefix[length] = '\0';
        found = earlier(found, sr_map_get(&components->prefixes, prefix));
    }
    sr_arena_free(&scratch);
    return found;
}

const char *sr_components_planned_name(sr_arena *arena, const sr_components *components, const char *name) {
    if (sr_components_find(components, name)) {
        return name;
    }
    size_t longest = strnlen(name, components->longest_prefix);
    char *prefix = sr_text_slice(arena, name, longest);
    for (size_t length = longest + 1; length-- > 0;) {
        prefix[length] = '\0';
        const sr_component *family = sr_map_get(&components->alias_prefixes, prefix);
        if (family) {
            return sr_text_format(arena, "%.*s%s", (int)strlen(family->name) - 1, family->name,
                                  name + length);
        }
    }
    return name;
}

sr_strings sr_components_names(sr_arena *arena, const sr_components *components) {
    sr_strings names = sr_map_keys(arena, &components->spellings);
    sr_strings_sort_unique(&names);
    return names;
}
