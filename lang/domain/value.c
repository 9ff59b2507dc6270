#include "lang/domain/value.h"

#include <string.h>
#include <strings.h>

#include "lang/support/text.h"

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
    /* The empty list has no elements, although "a;" has an empty one. */
    if (*list == '\0') {
        return false;
    }
    size_t element_length = strlen(element);
    while (true) {
        size_t length = strcspn(list, ";");
        if (length == element_length && strncasecmp(list, element, length) == 0) {
            return true;
        }
        if (list[length] == '\0') {
            return false;
        }
        list += length + 1;
    }
}

/* One number of a version, without its leading zeros. It stays text, so that no number can overflow. */
typedef struct {
    const char *digits;
    size_t length;
} version_part;

/* Returns the first number of `*version`, and moves past it and its dot. Anything but a dot after the number
   ends the version, and a version that has ended gives zeros. */
static version_part take_part(const char **version) {
    version_part part = {.digits = *version + strspn(*version, "0")};
    part.length = strspn(part.digits, "0123456789");
    const char *end = part.digits + part.length;
    if (*end == '.') {
        *version = end + 1;
    } else {
        *version = "";
    }
    return part;
}

int sr_value_compare_versions(const char *left, const char *right) {
    while (*left || *right) {
        version_part left_part = take_part(&left);
        version_part right_part = take_part(&right);
        if (left_part.length < right_part.length) {
            return -1;
        }
        if (left_part.length > right_part.length) {
            return 1;
        }
        int order = strncmp(left_part.digits, right_part.digits, left_part.length);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}
