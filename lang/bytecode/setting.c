#include "lang/bytecode/setting.h"

#include <string.h>

/* Returns the text of a setting that has a value, or only its start if `value` is NULL. */
static const char *text_with_value(sr_arena *arena, const sr_key *key, const char *value) {
    const char *shown = "";
    if (value && (key->kind == SR_KEY_FLAG || key->kind == SR_KEY_ENVIRONMENT)) {
        shown = sr_text_format(arena, "\"%s\"", value);
    } else if (value) {
        shown = value;
    }
    if (key->kind == SR_KEY_FLAG) {
        return sr_text_format(arena, "%s %s", key->name, shown);
    }
    if (key->kind == SR_KEY_ADDITION) {
        return sr_text_format(arena, "%s=%s", key->adds_to->name, shown);
    }
    return sr_text_format(arena, "%s=%s", key->name, shown);
}

sr_setting sr_setting_make(sr_arena *arena, const sr_key *key, sr_form form, const char *value) {
    sr_setting setting = {key, form, value, key->name};
    if (form == SR_FORM_OFF) {
        setting.text = sr_text_format(arena, "--no%s", key->name + strlen("--"));
    } else if (form == SR_FORM_DROP) {
        setting.text = sr_text_format(arena, "drop %s", key->name);
    } else if (form == SR_FORM_VALUE) {
        setting.text = text_with_value(arena, key, value);
    }
    return setting;
}

const char *sr_setting_describe(sr_arena *arena, const sr_setting *setting) {
    if (setting->key->kind == SR_KEY_ADDITION) {
        return sr_text_format(arena, "also %s", setting->text);
    }
    return setting->text;
}

bool sr_setting_is_computed(const sr_setting *setting) {
    return setting->form == SR_FORM_VALUE && !setting->value;
}

bool sr_setting_is_need(const sr_setting *setting) {
    if (setting->form == SR_FORM_VALUE) {
        return !sr_text_equal(setting->value, setting->key->off_value);
    }
    return setting->form == SR_FORM_ON;
}

bool sr_setting_satisfies(const sr_setting *setting, const sr_setting *wanted) {
    if (setting->key != wanted->key) {
        return false;
    }
    if (wanted->form == SR_FORM_ON) {
        return sr_setting_is_need(setting);
    }
    if (setting->form != SR_FORM_VALUE || wanted->form != SR_FORM_VALUE) {
        return setting->form == wanted->form;
    }
    if (!sr_text_starts(setting->value, wanted->value)) {
        return false;
    }
    char next = setting->value[strlen(wanted->value)];
    return next == '\0' || (next == ':' && setting->key->has_variants);
}

bool sr_setting_agrees(const sr_setting *left, const sr_setting *right) {
    if (left->key->holds_many && left->form == right->form) {
        return true;
    }
    return sr_setting_satisfies(left, right) || sr_setting_satisfies(right, left);
}
