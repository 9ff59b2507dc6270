#include "lang/bytecode/option.h"

#include "lang/support/suggest.h"

/* A refusal lists, and suggests from, only this many values, so that its cost does not grow with them. */
enum { MOST_NAMED_VALUES = 50 };

const sr_option *sr_option_of(const sr_key *key) {
    if (!key || key->kind != SR_KEY_OPTION) {
        return NULL;
    }
    return (const sr_option *)key;
}

bool sr_option_takes_value(const sr_option *option) {
    return option->kind == SR_OPTION_CHOICE || option->kind == SR_OPTION_SET || option->value_optional;
}

bool sr_option_needs_value(const sr_option *option) {
    return sr_option_takes_value(option) && !option->value_optional;
}

const char *sr_option_refuses(sr_arena *arena, const sr_option *option, const char *value) {
    if (!sr_option_takes_value(option)) {
        return sr_text_format(arena, "'%s' takes no value", option->key.name);
    }
    if (!*value && option->values.count == 0) {
        return sr_text_format(arena, "'%s' needs a value, as in '%s=VALUE'", option->key.name,
                              option->key.name);
    }
    if (option->values.count == 0 || sr_map_find(&option->value_set, value)) {
        return NULL;
    }
    sr_strings named = option->values;
    const char *rest = "";
    if (named.count > MOST_NAMED_VALUES) {
        rest = sr_text_format(arena, " and %zu more", named.count - MOST_NAMED_VALUES);
        named.count = MOST_NAMED_VALUES;
    }
    const char *values = sr_text_format(arena, "%s%s", sr_strings_join(arena, named, ", "), rest);
    if (!*value) {
        return sr_text_format(arena, "'%s' needs one of the values %s", option->key.name, values);
    }
    const char *nearest = sr_suggest_nearest(value, named);
    const char *hint = "";
    if (nearest) {
        hint = sr_text_format(arena, "; did you mean '%s=%s'?", option->key.name, nearest);
    }
    return sr_text_format(arena, "'%s' has no value '%s' (it has %s)%s", option->key.name, value, values,
                          hint);
}

const char *sr_key_refuses(sr_arena *arena, const sr_key *key, const char *value) {
    if (key->kind == SR_KEY_FLAG && !*value) {
        return "a flag cannot be empty";
    }
    if (key->kind == SR_KEY_ADDITION) {
        key = key->adds_to;
        if (sr_text_equal(value, key->off_value)) {
            return sr_text_format(arena, "'%s=%s' turns the option off, so it cannot follow 'also'",
                                  key->name, value);
        }
    }
    const sr_option *option = sr_option_of(key);
    if (!option) {
        return NULL;
    }
    return sr_option_refuses(arena, option, value);
}

const char *sr_option_off(sr_arena *arena, const sr_option *option) {
    if (option->kind == SR_OPTION_SWITCH) {
        return sr_setting_make(arena, &option->key, SR_FORM_OFF, NULL).text;
    }
    if (sr_map_find(&option->value_set, option->key.off_value)) {
        return sr_setting_make(arena, &option->key, SR_FORM_VALUE, option->key.off_value).text;
    }
    return NULL;
}
