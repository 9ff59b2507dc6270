#include "lang/bytecode/option.h"

#include <string.h>

#include "lang/base/suggest.h"

/* A refusal lists, and suggests from, only this many values, so that its cost does not grow with them. */
enum { MOST_NAMED_VALUES = 50 };

sr_argument sr_argument_make(sr_arena *arena, const sr_option *option, sr_form form, const char *value) {
    sr_argument argument = {option, form, value, option->name};
    if (form == SR_FORM_OFF) {
        argument.text = sr_text_format(arena, "--no%s", option->name + 2);
    } else if (form == SR_FORM_VALUE) {
        argument.text = sr_text_format(arena, "%s=%s", option->name, value ? value : "");
    } else if (form == SR_FORM_DROP) {
        argument.text = sr_text_format(arena, "drop %s", option->name);
    }
    return argument;
}

bool sr_argument_is_need(const sr_argument *argument) {
    return argument->form == SR_FORM_ON ||
           (argument->form == SR_FORM_VALUE && !sr_text_equal(argument->value, "none"));
}

bool sr_argument_satisfies(const sr_argument *argument, const sr_argument *wanted) {
    if (argument->option != wanted->option) {
        return false;
    }
    if (wanted->form == SR_FORM_ON) {
        return sr_argument_is_need(argument);
    }
    if (argument->form != SR_FORM_VALUE || wanted->form != SR_FORM_VALUE) {
        return argument->form == wanted->form;
    }
    size_t length = strlen(wanted->value);
    return strncmp(argument->value, wanted->value, length) == 0 &&
           (!argument->value[length] ||
            (argument->value[length] == ':' && argument->option->kind == SR_OPTION_CHOICE));
}

bool sr_argument_agrees(const sr_argument *left, const sr_argument *right) {
    if (left->option->kind == SR_OPTION_SET && left->form == right->form) {
        return true;
    }
    return sr_argument_satisfies(left, right) || sr_argument_satisfies(right, left);
}

const char *sr_option_refuses(sr_arena *arena, const sr_option *option, const char *value) {
    if (option->kind == SR_OPTION_SWITCH || option->kind == SR_OPTION_BARE) {
        return sr_text_format(arena, "'%s' takes no value", option->name);
    }
    if (!*value && option->values.count == 0) {
        return sr_text_format(arena, "'%s' needs a value, as in '%s=VALUE'", option->name, option->name);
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
        return sr_text_format(arena, "'%s' needs one of the values %s", option->name, values);
    }
    const char *nearest = sr_suggest_nearest(value, named);
    const char *hint = nearest ? sr_text_format(arena, "; did you mean '%s=%s'?", option->name, nearest) : "";
    return sr_text_format(arena, "'%s' has no value '%s' (it has %s)%s", option->name, value, values, hint);
}

const char *sr_option_off(sr_arena *arena, const sr_option *option) {
    if (option->kind == SR_OPTION_SWITCH) {
        return sr_argument_make(arena, option, SR_FORM_OFF, NULL).text;
    }
    return sr_map_find(&option->value_set, "none")
               ? sr_argument_make(arena, option, SR_FORM_VALUE, "none").text
               : NULL;
}
