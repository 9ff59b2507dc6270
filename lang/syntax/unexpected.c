/* Bison's own messages list kinds of tokens, which means little to a user. So the message is worked out here,
   from the tokens around the error. */
#include "lang/syntax/unexpected.h"

#include <strings.h>

#include "lang/support/suggest.h"

#include "parser.h"

/* A message quotes at most this many bytes of the unexpected token. */
enum { LONGEST_QUOTE = 40 };

static const char *const any_output = "an output such as '--option', a component or 'warn \"text\"'";

/* If the previous token needs something after it, as `and` needs a condition, returns a description of that.
   Returns NULL if it is a token that can end a condition or an output. */
static const char *expected_after_previous(const sr_reader *reader) {
    if (reader->in_outputs && reader->previous.kind == TOKEN_FLAG) {
        return "a \"flag\" in double quotes";
    }
    if (reader->in_outputs && reader->previous.kind == TOKEN_ASSIGN) {
        return "a \"value\" in double quotes";
    }
    switch (reader->previous.kind) {
    case TOKEN_END: return "a rule";
    case TOKEN_ARROW: return any_output;
    case TOKEN_COMMA:
        if (reader->in_outputs) {
            return any_output;
        }
        return "a name";
    case TOKEN_ADAPT:
    case TOKEN_AND:
    case TOKEN_ASSIGN:
    case TOKEN_LABEL:
    case TOKEN_NOT:
    case TOKEN_OR: return "a condition";
    case TOKEN_OPEN: return "a condition or a name";
    case TOKEN_EQUAL:
    case TOKEN_UNEQUAL:
    case TOKEN_LESS:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_LIKE:
    case TOKEN_MATCHES:
    case TOKEN_UNDER:
    case TOKEN_IN: return "a \"string\", a number or a variable";
    case TOKEN_LIST: return "a name such as '@site.name'";
    case TOKEN_LIST_IS:
    case TOKEN_LIST_GAINS: return "a pattern or a \"string\"";
    case TOKEN_CALLS:
    case TOKEN_DEFINES:
    case TOKEN_MENTIONS:
    case TOKEN_DEFINED:
    case TOKEN_DISABLE:
    case TOKEN_FLAG:
    case TOKEN_LET:
    case TOKEN_LIBRARY:
    case TOKEN_LINK:
    case TOKEN_USES:
    case TOKEN_VIA: return "a name";
    case TOKEN_SETENV: return "NAME=\"VALUE\"";
    case TOKEN_ALSO:
    case TOKEN_ARG:
    case TOKEN_DROP:
    case TOKEN_FORCE:
    case TOKEN_WEAK: return "an --option";
    case TOKEN_NOTE:
    case TOKEN_WARN:
    case TOKEN_ERROR: return "a \"message\" in double quotes";
    case TOKEN_DIRECT: return "'link', 'library', 'flag' or 'calls'";
    case TOKEN_EXCEPT: return "'via'";
    case TOKEN_PROGRAM: return "'uses'";
    case TOKEN_DECLARE: return "'option', 'component', 'variable' or 'installation'";
    case TOKEN_INSTALLATION: return "a \"path\" in double quotes";
    case TOKEN_AVOID: return "a \"reason\" in double quotes";
    default: return NULL;
    }
}

/* What the tokens of the current statement amount to, up to the unexpected one and without it. */
typedef struct {
    int first_kind;        /* If there are none, this is the kind of the unexpected token. */
    int last_but_one_kind; /* It is 0 if there are fewer than two. */
    size_t count;          /* Comments and line ends do not count. */
    int open_parentheses;  /* It is negative if more were closed than opened. */
} statement_start;

static statement_start summarise_statement(const sr_reader *reader) {
    statement_start start = {.first_kind = reader->current.kind};
    for (size_t end = reader->next - 1; end > 0; end--) {
        int kind = reader->tree->tokens.items[end - 1].kind;
        if (kind == TOKEN_END) {
            break;
        }
        if (kind == TOKEN_OPEN) {
            start.open_parentheses++;
        } else if (kind == TOKEN_CLOSE) {
            start.open_parentheses--;
        }
        if (!sr_token_is_layout(kind)) {
            start.first_kind = kind;
            start.count++;
            if (start.count == 2) {
                start.last_but_one_kind = kind;
            }
        }
    }
    return start;
}

/* Describes how the statement can go on when the previous token needs nothing after it. */
static const char *expected_in_statement(const sr_reader *reader) {
    statement_start start = summarise_statement(reader);
    if (start.last_but_one_kind == TOKEN_SETENV && reader->current.kind != TOKEN_ASSIGN) {
        return "'=' and a \"value\"";
    }
    if (reader->in_outputs || start.first_kind == TOKEN_DISABLE) {
        return "',' or the end of the line";
    }
    if (start.first_kind == TOKEN_DECLARE) {
        if (start.open_parentheses > 0) {
            return "',' or ')'";
        }
        if (start.count == 2) { /* Only `declare` and the category have come. */
            return "a name";
        }
        return "an attribute or the end of the line";
    }
    if (start.open_parentheses > 0) {
        return "')'";
    }
    if (start.first_kind == TOKEN_LIST) {
        if (start.count == 2) { /* Only `list` and the name have come. */
            return "'=' or '+='";
        }
        return "',' or the end of the line";
    }
    if (start.last_but_one_kind == TOKEN_ANY) {
        return "'('";
    }
    if (start.first_kind == TOKEN_LET) {
        if (start.count == 2) { /* Only `let` and the name have come. */
            return "'='";
        }
        return "'and', 'or' or the end of the line";
    }
    return "'and', 'or' or '=>'";
}

/* Returns this language's spelling of an operator from CMake or from English, or NULL for any other word. */
static const char *translate_operator(const char *word) {
    static const char *const operators[][2] = {{"STREQUAL", "=="},
                                               {"EQUAL", "=="},
                                               {"VERSION_EQUAL", "=="},
                                               {"is", "=="},
                                               {"LESS", "<"},
                                               {"VERSION_LESS", "<"},
                                               {"VERSION_LESS_EQUAL", "<="},
                                               {"GREATER", ">"},
                                               {"VERSION_GREATER", ">"},
                                               {"VERSION_GREATER_EQUAL", ">="},
                                               {"IN_LIST", "in"},
                                               {"then", "=>"}};
    for (size_t i = 0; i < SR_COUNT(operators); i++) {
        if (strcasecmp(word, operators[i][0]) == 0) {
            return operators[i][1];
        }
    }
    return NULL;
}

/* If the token is a name that looks like a misspelt keyword of this part of the rule, returns that keyword.
   Otherwise returns NULL. */
static const char *nearest_keyword(const sr_reader *reader, sr_token token) {
    if (token.kind != TOKEN_NAME) {
        return NULL;
    }
    const char *keywords = "adapt always and arg calls declare defined defines direct disable except "
                           "flag in let library like link matches mentions not or under uses";
    if (reader->in_outputs) {
        keywords = "also avoid drop error flag force note setenv skip source uses warn weak";
    }
    return sr_suggest_nearest(sr_span_text(reader->arena, token.span),
                              sr_text_split(reader->arena, keywords, " "));
}

/* Returns the operator or keyword that was probably meant, or NULL. A misspelt keyword is read as a variable,
   so the parser often fails only at the token after it. */
static const char *intended_keyword(const sr_reader *reader, const char *found) {
    const char *keyword = translate_operator(found);
    if (!keyword) {
        keyword = nearest_keyword(reader, reader->previous);
    }
    if (!keyword) {
        keyword = nearest_keyword(reader, reader->current);
    }
    return keyword;
}

/* Returns whether the token is one of the keywords that a CMake variable might well be named like. They are
   the last that parser.y declares. */
static bool is_statement_or_output_keyword(int kind) {
    return kind >= TOKEN_ADAPT;
}

/* Returns an ending for the message if the mistake is in the use of a list or a shared name, or NULL. */
static const char *advice_on_shared_names(const sr_reader *reader) {
    int kind = reader->current.kind;
    int before = reader->previous.kind;
    if (reader->in_outputs) {
        return NULL;
    }
    if (kind == TOKEN_NAME && sr_text_equal(sr_span_text(reader->arena, reader->previous.span), "list")) {
        return "; the name of a list starts with '@', as in 'list @site.name = a, b'";
    }
    if (kind == TOKEN_LIST_GAINS || (before == TOKEN_SHARED && kind == TOKEN_ASSIGN)) {
        return "; write 'list @name = ...', 'list @name += ...' or 'let @name = ...'";
    }
    bool compares_one = before == TOKEN_EQUAL || before == TOKEN_UNEQUAL || before == TOKEN_MATCHES;
    if (compares_one && (kind == TOKEN_SHARED || kind == TOKEN_OPEN)) {
        return "; a list can follow 'in', 'like' or 'under'";
    }
    return NULL;
}

/* Returns an ending for the message that says how to mend a common mistake, or "". `found` is the text of the
   unexpected token. */
static const char *advice(const sr_reader *reader, const char *found) {
    int kind = reader->current.kind;
    int before = reader->previous.kind;
    if (kind == TOKEN_EXCEPT) {
        return "; 'except via' follows only 'link', 'library' or 'flag', without 'direct'";
    }
    if (kind == TOKEN_STRING && summarise_statement(reader).last_but_one_kind == TOKEN_DECLARE) {
        return "; a path follows only 'declare installation'";
    }
    if (summarise_statement(reader).last_but_one_kind == TOKEN_ANY && before == TOKEN_NAME) {
        return "; write 'any lang (CONDITION)'";
    }
    const char *about_names = advice_on_shared_names(reader);
    if (about_names) {
        return about_names;
    }
    const char *keyword = intended_keyword(reader, found);
    if (keyword) {
        return sr_text_format(reader->arena, "; did you mean '%s'?", keyword);
    }
    if (before == TOKEN_OPTION && (kind == TOKEN_ASSIGN || kind == TOKEN_NAME)) {
        return "; a value follows its option as '--option=value', without spaces";
    }
    if (reader->in_outputs && kind == TOKEN_ASSIGN && before == TOKEN_NAME) {
        return "; write 'setenv NAME=\"VALUE\"' to set a variable for the run, or 'drop setenv NAME'";
    }
    if (reader->in_outputs && (before == TOKEN_WEAK || before == TOKEN_FORCE) &&
        (kind == TOKEN_FLAG || kind == TOKEN_ALSO)) {
        return sr_text_format(reader->arena, "; '%s' never competes, so it has no strength", found);
    }
    if (reader->in_outputs) {
        return "";
    }
    bool operand_expected = expected_after_previous(reader) != NULL;
    if (kind == TOKEN_PATTERN && before != TOKEN_PATTERN) {
        return sr_text_format(reader->arena, "; write 'link %s' for a target, or quote it as text", found);
    }
    if (kind == TOKEN_OPTION && operand_expected) {
        return "; write 'arg --option' to test it, or 'always => --option' to give it";
    }
    if (kind == TOKEN_NOT && !operand_expected) {
        return "; 'not' stands before a whole comparison, as in 'not \"A\" in LIST'";
    }
    if (is_statement_or_output_keyword(kind) && operand_expected) {
        return sr_text_format(reader->arena, "; a variable of that name is written '${%s}'", found);
    }
    return "";
}

void sr_unexpected_report(const sr_reader *reader) {
    const char *expected = expected_after_previous(reader);
    if (!expected) {
        expected = expected_in_statement(reader);
    }
    if (reader->current.kind == TOKEN_END) {
        /* A comment may stand before the line end, so the message points just behind the last token. */
        sr_span last = reader->previous.span;
        sr_span behind_last = {last.source, last.offset + last.length, 0};
        sr_fail_at(reader->diagnostics, behind_last, "expected %s before the end of the line", expected);
        return;
    }
    const char *found = sr_span_text(reader->arena, reader->current.span);
    sr_fail_at(reader->diagnostics, reader->current.span, "expected %s, found '%.*s'%s", expected,
               LONGEST_QUOTE, found, advice(reader, found));
}
