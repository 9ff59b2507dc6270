#include "lang/compile/attributes.h"

#include <string.h>

void sr_attribute_report_unknown(sr_compilation *compilation, sr_lexeme word, const char *known) {
    sr_strings names = sr_text_split(compilation->arena, known, ", ");
    sr_fail_at(compilation->diagnostics, word.span, "expected one of %s, found '%s'%s", known, word.text,
               sr_suggest_hint(compilation->arena, word.text, names));
}

bool sr_attribute_is_named(const sr_attribute *attribute, const char *name) {
    return strcmp(attribute->name.text, name) == 0;
}

void sr_attribute_add_arguments(sr_compilation *compilation, const sr_attribute *attribute, sr_strings *texts,
                                sr_map *seen) {
    SR_EACH(argument, attribute->arguments) {
        const char *text = sr_operand_literal(*argument);
        if (!text) {
            sr_fail_at(compilation->diagnostics, (*argument)->span, "a declaration cannot hold '${...}'");
        } else if (sr_map_mark(compilation->arena, seen, text)) {
            SR_PUSH(compilation->arena, *texts, text);
        }
    }
}

sr_strings sr_attribute_arguments(sr_compilation *compilation, const sr_attribute *attribute) {
    sr_strings texts = {0};
    sr_map seen = {0};
    sr_attribute_add_arguments(compilation, attribute, &texts, &seen);
    return texts;
}

bool sr_attribute_check_arity(sr_compilation *compilation, const sr_attribute *attribute, sr_arity expected) {
    size_t count = attribute->arguments.count;
    const char *wanted = NULL;
    if (expected == SR_NO_ARGUMENTS && count != 0) {
        wanted = "nothing";
    } else if (expected == SR_ONE_ARGUMENT && count != 1) {
        wanted = "one name";
    } else if (expected == SR_SOME_ARGUMENTS && count == 0) {
        wanted = "one or more texts";
    }
    if (wanted) {
        return sr_fail_at(compilation->diagnostics, attribute->name.span, "'%s' takes %s in parentheses",
                          attribute->name.text, wanted);
    }
    return true;
}

const char *sr_attribute_only_argument(sr_compilation *compilation, const sr_attribute *attribute) {
    if (!sr_attribute_check_arity(compilation, attribute, SR_ONE_ARGUMENT)) {
        return NULL;
    }
    sr_strings texts = sr_attribute_arguments(compilation, attribute);
    if (texts.count == 0) {
        return NULL;
    }
    return texts.items[0];
}
