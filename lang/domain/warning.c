#include "lang/domain/warning.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "lang/support/suggest.h"

/* Pasted text may have no-break spaces, whose two bytes are among these. */
#define BLANKS " \t\xC2\xA0"

/* Where one warning is silenced in one source. These are the values of the diagnostics' `silences`. */
typedef struct {
    bool everywhere;
    SR_VECTOR(sr_span) scopes; /* They are in the order of their offsets. */
} silence;

/* There is room for a warning's number, a space and a pointer. */
typedef struct {
    char text[48];
} silence_key;

static const char *names[] = {
#define SR_WARNING_NAME(constant, name) name,
    SR_WARNINGS(SR_WARNING_NAME)
#undef SR_WARNING_NAME
};

const char *sr_warning_name(sr_warning warning) {
    return names[warning];
}

/* Two sources may have one name, so the key has the source's address. */
static silence_key key_of(sr_warning warning, const sr_source *source) {
    silence_key key = {{0}};
    (void)snprintf(key.text, sizeof key.text, "%d %p", (int)warning, (const void *)source);
    return key;
}

static bool is_silenced(const sr_diagnostics *diagnostics, sr_warning warning, sr_span span) {
    silence_key key = key_of(warning, span.source);
    const silence *found = sr_map_get(&diagnostics->silences, key.text);
    if (!found) {
        return false;
    }
    size_t low = 0;
    size_t high = found->scopes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        sr_span scope = found->scopes.items[middle];
        if (span.offset < scope.offset) {
            high = middle;
        } else if (span.offset >= scope.offset + scope.length) {
            low = middle + 1;
        } else {
            return true;
        }
    }
    return found->everywhere;
}

bool sr_warn(sr_diagnostics *diagnostics, sr_warning warning, sr_span span, const char *format, ...) {
    if (is_silenced(diagnostics, warning, span)) {
        return true;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = sr_text_vformat(diagnostics->arena, format, arguments);
    va_end(arguments);
    sr_diagnostics_add(
        diagnostics,
        (sr_diagnostic){.severity = SR_WARNING, .message = message, .span = span, .name = names[warning]});
    return true;
}

/* Returns where the warning of that name is silenced in the comment's file. Reports and returns NULL if there
   is no such warning. */
static silence *find_silence(sr_diagnostics *diagnostics, const char *name, sr_span comment) {
    for (sr_warning warning = 0; warning < SR_WARN_COUNT; warning++) {
        if (strcmp(name, names[warning]) == 0) {
            silence_key key = key_of(warning, comment.source);
            return SR_MAP_OBTAIN(diagnostics->arena, &diagnostics->silences, key.text, silence);
        }
    }
    const char *hint =
        sr_suggest_hint(diagnostics->arena, name, (sr_strings){.items = names, .count = SR_WARN_COUNT});
    if (!*hint) {
        hint = "; its name is printed after it, and a reason goes in parentheses";
    }
    sr_warn(diagnostics, SR_WARN_UNKNOWN_WARNING, comment, "there is no warning '%s'%s", name, hint);
    return NULL;
}

void sr_warning_read_comment(sr_diagnostics *diagnostics, sr_warning_comment comment, sr_span scope) {
    const char *text = comment.text + strspn(comment.text, "#" BLANKS);
    if (strncasecmp(text, "nowarn", strlen("nowarn")) != 0) {
        return;
    }
    sr_arena *arena = diagnostics->arena;
    sr_strings words = sr_text_split(arena, sr_text_slice(arena, text, strcspn(text, "(#")), ":," BLANKS);
    bool whole_file = strcasecmp(words.items[0], "nowarn-file") == 0;
    if (words.count == 1 || (!whole_file && strcasecmp(words.items[0], "nowarn") != 0)) {
        sr_warn(diagnostics, SR_WARN_UNKNOWN_WARNING, comment.span,
                "this silences nothing; write 'nowarn: NAME' or 'nowarn-file: NAME'");
        return;
    }
    for (size_t i = 1; i < words.count; i++) {
        silence *found = find_silence(diagnostics, words.items[i], comment.span);
        if (found && whole_file) {
            found->everywhere = true;
        } else if (found) {
            SR_PUSH(arena, found->scopes, scope);
        }
    }
}
