#include "lang/base/value.h"

#include <string.h>
#include <strings.h>

#include "lang/base/text.h"

bool sr_value_is_true(const char *value) {
    static const char *const false_words[] = {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"};
    if (!value || strcmp(value, "NOTFOUND") == 0 || sr_text_ends(value, "-NOTFOUND")) {
        return false;
    }
    for (size_t i = 0; i < SR_COUNT(false_words); i++) {
        if (strcasecmp(value, false_words[i]) == 0) {
            return false;
        }
    }
    return true;
}

bool sr_value_in_list(const char *element, const char *list) {
    size_t wanted = strlen(element);
    for (bool more = *list != '\0'; more;) {
        size_t length = strcspn(list, ";");
        if (length == wanted && strncasecmp(list, element, length) == 0) {
            return true;
        }
        more = list[length] == ';';
        list += length + 1;
    }
    return false;
}

/* Returns the length of the next number's significant digits, which start at `*digits`, and moves past it.
   Numbers are compared as digits, so that none can overflow. */
static size_t next_part(const char **version, const char **digits) {
    *digits = *version + strspn(*version, "0");
    size_t length = strspn(*digits, "0123456789");
    const char *end = *digits + length;
    *version = *end == '.' ? end + 1 : "";
    return length;
}

int sr_value_compare_versions(const char *left, const char *right) {
    while (*left || *right) {
        const char *left_digits = NULL;
        const char *right_digits = NULL;
        size_t left_length = next_part(&left, &left_digits);
        size_t right_length = next_part(&right, &right_digits);
        if (left_length != right_length) {
            return left_length < right_length ? -1 : 1;
        }
        int order = strncmp(left_digits, right_digits, left_length);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}
