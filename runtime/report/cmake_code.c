#include "runtime/report/cmake_code.h"

#include <string.h>

#include "runtime/system/quote.h"

void sr_cmake_code_set(sr_buffer *out, const char *variable, const char *value) {
    /* set() takes these two values for its keywords, even in quotes. */
    if (sr_text_equal(value, "CACHE") || sr_text_equal(value, "PARENT_SCOPE")) {
        sr_buffer_add(out, "string(CONCAT ");
    } else {
        sr_buffer_add(out, "set(");
    }
    size_t plain = strspn(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.+-");
    if (plain == strlen(variable)) {
        sr_buffer_add(out, variable);
    } else {
        sr_quote_cmake(out, variable);
    }
    sr_buffer_add_char(out, ' ');
    sr_quote_cmake(out, value);
    sr_buffer_add(out, ")\n");
}

/* Returns why CMake would join the element to the one after it in a list, or NULL if it would not.
   It does not split at a semicolon that follows a backslash, nor while the brackets so far do not pair up,
   and it has no escape for either. */
static const char *why_cmake_joins(const char *element) {
    if (sr_text_ends(element, "\\")) {
        return "it ends in a backslash";
    }
    long depth = 0;
    for (const char *at = element; *at; at++) {
        if (*at == '[') {
            depth++;
        } else if (*at == ']') {
            depth--;
        }
    }
    if (depth != 0) {
        return "its square brackets do not pair up";
    }
    return NULL;
}

bool sr_cmake_code_set_list(sr_buffer *out, const char *variable, sr_strings elements,
                            sr_diagnostics *diagnostics) {
    sr_strings escaped = {0};
    for (size_t i = 0; i < elements.count; i++) {
        const char *problem = why_cmake_joins(elements.items[i]);
        bool is_last = i + 1 == elements.count;
        if (problem && !is_last) {
            return sr_fail(diagnostics,
                           "CMake cannot keep '%s' as one element of the list %s, as %s; change it, or use "
                           "--format json",
                           elements.items[i], variable, problem);
        }
        SR_PUSH(out->arena, escaped, sr_text_replace(out->arena, elements.items[i], ";", "\\;"));
    }
    sr_cmake_code_set(out, variable, sr_strings_join(out->arena, escaped, ";"));
    return true;
}
