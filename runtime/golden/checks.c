#include "runtime/golden/checks.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/suggest.h"
#include "runtime/system/quote.h"

/* A file with more wrong lines than this is something else than a list of checks. */
enum { MOST_ERRORS = 20 };

#define NO_BREAK_SPACE "\xc2\xa0"

/* The state of reading one line. */
typedef struct {
    sr_diagnostics *diagnostics;
    sr_strings words; /* Those that are still to be read. */
    sr_check check;
} line_reader;

/* A verb of two words stands before the one that is its start. */
static const struct {
    const char *first, *second;
    sr_check_topic topic;
    bool denies;
} verbs[] = {
    {"has", "flag", SR_CHECK_FLAGS, false},
    {"lacks", "flag", SR_CHECK_FLAGS, true},
    {"has", "setenv", SR_CHECK_VARIABLES, false},
    {"lacks", "setenv", SR_CHECK_VARIABLES, true},
    {"has", NULL, SR_CHECK_ARGUMENTS, false},
    {"lacks", NULL, SR_CHECK_ARGUMENTS, true},
    {"needs", NULL, SR_CHECK_COMPONENTS, false},
    {"spares", NULL, SR_CHECK_COMPONENTS, true},
    {"is", "instrumented", SR_CHECK_INSTRUMENTED, false},
    {"is", "skipped", SR_CHECK_INSTRUMENTED, true},
    {"says", NULL, SR_CHECK_MESSAGE, false},
    {"never", "says", SR_CHECK_MESSAGE, true},
};

/* Returns whether the word that is `distance` ahead is this one. */
static bool comes(const line_reader *reader, size_t distance, const char *word) {
    return distance < reader->words.count && sr_text_equal(reader->words.items[distance], word);
}

/* Takes the next word, which must exist. */
static const char *take_word(line_reader *reader) {
    reader->words.count--;
    return *reader->words.items++;
}

/* Takes the next word only if it is this one, and returns whether it was. */
static bool accept(line_reader *reader, const char *word) {
    if (!comes(reader, 0, word)) {
        return false;
    }
    take_word(reader);
    return true;
}

static bool fail(const line_reader *reader, const char *problem) {
    return sr_fail_at(reader->diagnostics, reader->check.span, "%s", problem);
}

/* Reads `link` or `[compile] [LANGUAGE] [for SOURCE]`, all of which may be missing. */
static void read_steps(line_reader *reader) {
    sr_step_selector *steps = &reader->check.steps;
    if (accept(reader, "link")) {
        steps->kind = SR_LINK_STEP;
        return;
    }
    if (accept(reader, "compile")) {
        steps->kind = SR_COMPILE_STEPS;
    }
    if (reader->words.count > 0 && sr_language_parse(reader->words.items[0], &steps->language)) {
        take_word(reader);
        steps->kind = SR_COMPILE_STEPS;
        steps->is_for_one_language = true;
    }
    if (reader->words.count > 1 && accept(reader, "for")) {
        steps->kind = SR_COMPILE_STEPS;
        steps->source = take_word(reader);
    }
}

static bool report_missing_verb(const line_reader *reader) {
    static const char *known[] = {"compile", "link", "has", "lacks", "needs", "spares", "says"};
    sr_arena *arena = reader->diagnostics->arena;
    const char *hint = "";
    if (reader->words.count > 0) {
        hint = sr_suggest_hint(arena, reader->words.items[0],
                               (sr_strings){.items = known, .count = SR_COUNT(known)});
    }
    return sr_fail_at(reader->diagnostics, reader->check.span,
                      "this is no check%s\n"
                      "a check is 'chosen FILE', 'status N', or a target, maybe 'compile' or 'link', and one "
                      "of\nhas, lacks, needs, spares, is skipped, is instrumented, says, never says",
                      hint);
}

static bool read_verb(line_reader *reader) {
    for (size_t i = 0; i < SR_COUNT(verbs); i++) {
        if (!comes(reader, 0, verbs[i].first) || (verbs[i].second && !comes(reader, 1, verbs[i].second))) {
            continue;
        }
        take_word(reader);
        if (verbs[i].second) {
            take_word(reader);
        }
        reader->check.topic = verbs[i].topic;
        reader->check.denies = verbs[i].denies;
        return true;
    }
    return report_missing_verb(reader);
}

/* Checks the words of a verb that takes one or more. A check that denies them would pass whatever the answer
   if they were joined by commas, or were no options. */
static bool check_list(const line_reader *reader) {
    const sr_check *check = &reader->check;
    if (check->words.count == 0) {
        return fail(reader, "something must follow the verb");
    }
    SR_EACH(word, check->words) {
        if (sr_text_ends(*word, ",")) {
            return fail(reader, "spaces divide the words of a check, and not commas");
        }
        if (check->topic == SR_CHECK_ARGUMENTS && !sr_text_starts(*word, "--")) {
            return sr_fail_at(reader->diagnostics, check->span,
                              "'%s' is no --option; the verbs for other things are 'needs COMPONENT', 'has "
                              "flag WORD' and 'has setenv NAME=VALUE'",
                              *word);
        }
    }
    if (check->topic == SR_CHECK_VARIABLES && check->steps.kind == SR_COMPILE_STEPS) {
        return fail(reader, "only a link has the variables of a run");
    }
    return true;
}

static bool check_message(const line_reader *reader) {
    const sr_check *check = &reader->check;
    if (check->steps.kind != SR_ALL_STEPS) {
        return fail(reader, "a message is about a whole target, so leave out the step");
    }
    /* Word processors make these of straight quotes. They would count as part of the text. */
    if (check->words.count > 0 &&
        (sr_text_starts(check->words.items[0], "\u201c") || sr_text_starts(check->words.items[0], "\u2018") ||
         sr_text_starts(check->words.items[0], "\u201e"))) {
        return fail(reader, "put the text in straight quotes, and not in typographic ones");
    }
    if (check->words.count != 1 || !*check->words.items[0]) {
        return fail(reader, "'says' takes one text, in quotes if it has spaces");
    }
    return true;
}

/* Reports and returns false if the check's verb cannot take its words or its steps. */
static bool check_words(const line_reader *reader) {
    const sr_check *check = &reader->check;
    switch (check->topic) {
    case SR_CHECK_INSTRUMENTED: return check->words.count == 0 || fail(reader, "nothing may follow the verb");
    case SR_CHECK_MESSAGE: return check_message(reader);
    case SR_CHECK_CHOSEN: return true;
    case SR_CHECK_STATUS:
        return sr_text_like(check->words.items[0], "[01]") || fail(reader, "the status of a case is 0 or 1");
    default: return check_list(reader);
    }
}

/* Reads the words of a line, of which there is at least one. A check about a target has three words or more,
   so a target may be called "status", "chosen" or "says". */
static bool read_check(line_reader *reader) {
    sr_check *check = &reader->check;
    bool is_short = reader->words.count == 2;
    bool is_about_any_message =
        (is_short && comes(reader, 0, "says")) || (comes(reader, 0, "never") && comes(reader, 1, "says"));
    if (is_short && accept(reader, "status")) {
        check->topic = SR_CHECK_STATUS;
    } else if (is_short && accept(reader, "chosen")) {
        check->topic = SR_CHECK_CHOSEN;
    } else {
        if (!is_about_any_message) {
            check->target = take_word(reader);
            read_steps(reader);
        }
        if (!read_verb(reader)) {
            return false;
        }
    }
    check->words = reader->words;
    return check_words(reader);
}

/* Returns the line up to its comment, which starts at a "#" that begins a word and is not quoted. */
static sr_span without_comment(sr_span line) {
    const char *text = line.source->text + line.offset;
    char open_quote = '\0';
    for (uint32_t i = 0; i < line.length; i++) {
        if (text[i] == '\\' && open_quote != '\'') {
            i++;
        } else if (text[i] == open_quote) {
            open_quote = '\0';
        } else if (!open_quote && (text[i] == '"' || text[i] == '\'')) {
            open_quote = text[i];
        } else if (!open_quote && text[i] == '#' && (i == 0 || isspace((unsigned char)text[i - 1]))) {
            line.length = i;
        }
    }
    while (line.length > 0 && isspace((unsigned char)text[line.length - 1])) {
        line.length--;
    }
    return line;
}

static void read_line(sr_span line, sr_checks *checks, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    line_reader reader = {.diagnostics = diagnostics, .check.span = without_comment(line)};
    const char *text = sr_text_replace(arena, sr_span_text(arena, reader.check.span), NO_BREAK_SPACE, " ");
    if (!sr_quote_split(arena, text, &reader.words)) {
        fail(&reader, "a quote is left open");
    } else if (reader.words.count > 0 && read_check(&reader)) {
        SR_PUSH(arena, *checks, reader.check);
    }
}

bool sr_checks_parse(const sr_source *source, sr_checks *checks, sr_diagnostics *diagnostics) {
    size_t errors_before = diagnostics->errors;
    for (size_t line = 1; line <= source->line_starts.count; line++) {
        read_line(sr_source_line(source, line), checks, diagnostics);
        if (checks->count > SR_MAX_CHECKS) {
            return sr_fail(diagnostics, "'%s' has more than the limit of %d checks", source->name,
                           SR_MAX_CHECKS);
        }
        if (diagnostics->errors - errors_before == MOST_ERRORS) {
            return sr_fail(diagnostics, "stopped reading '%s' after %d errors", source->name, MOST_ERRORS);
        }
    }
    return diagnostics->errors == errors_before;
}
