/* The lexer. It reads a whole file into the tree's tokens, comments and line ends included. A likely mistake
   is reported and then taken for what was meant, so that parsing goes on.

   Flex takes the rule with the longest match, and of equally long ones the first. So the keywords stand
   before the rule for names, and the rule for any other character stands last. */

%option reentrant prefix="sr_yy" extra-type="struct lexer *"
%option 8bit batch never-interactive nodefault noinput nounput noyywrap nounistd warn

%{
#include "lang/syntax/lexer.h"
#include "lang/syntax/soft_keywords.h"

#include "parser.h"

/* The lexer's own state, which the actions know as `yyextra`. */
typedef struct lexer {
    sr_reader *reader;
    uint32_t offset; /* Where the current match starts in the source. */
    int last_kind;   /* The kind of the last token that was no comment and no line end. */
} lexer;

static sr_span matched_span(const lexer *state, size_t length) {
    return (sr_span){state->reader->tree->source, state->offset, (uint32_t)length};
}

/* Makes a token of the next `length` bytes, and moves past them. */
static void add_token(lexer *state, int kind, size_t length) {
    sr_token token = {kind, matched_span(state, length)};
    SR_PUSH(state->reader->arena, state->reader->tree->tokens, token);
    state->offset += (uint32_t)length;
    if (!sr_token_is_layout(kind)) {
        state->last_kind = kind;
    }
}

/* Names that are joined by colons may be a label and its rule's first word, as in "id:link". But "A::b" is
   one pattern, and so is "omp:ompt" in a list. Returns the length of the label, or 0 if there is none. */
static int leading_label_length(const lexer *state, const char *text) {
    int length = (int)strcspn(text, ":") + 1;
    if (text[length] == ':' || state->last_kind == TOKEN_OPEN || state->last_kind == TOKEN_COMMA) {
        return 0;
    }
    return length;
}

/* Returns whether the last two tokens are `list @name`, so that the list's entries are about to come. */
static bool ends_list_head(const lexer *state) {
    const sr_tokens *tokens = &state->reader->tree->tokens;
    return tokens->count >= 2 && tokens->items[tokens->count - 2].kind == TOKEN_LIST;
}

/* Returns whether the last token is the "=" or "+=" of a list. */
static bool awaits_first_entry(const lexer *state) {
    return state->last_kind == TOKEN_LIST_IS || state->last_kind == TOKEN_LIST_GAINS;
}

#define YY_DECL static int scan(yyscan_t yyscanner)

/* Every action ends with one of these two, which make a token of the match or pass over it. */
#define KEEP(kind) add_token(yyextra, kind, (size_t)yyleng)
#define SKIP() (yyextra->offset += (uint32_t)yyleng)

/* Reports an error at the match, or ends the scan if there have been too many. */
#define MISTAKE(...) \
    do { \
        if (sr_reader_has_too_many_errors(yyextra->reader)) { \
            return 0; \
        } \
        sr_fail_at(yyextra->reader->diagnostics, matched_span(yyextra, (size_t)yyleng), __VA_ARGS__); \
    } while (0)

/* Goes back to reading names after a single pattern. In a list of patterns it does nothing. */
#define PATTERN_DONE() \
    do { \
        if (YY_START == ONE_PATTERN) { \
            BEGIN(INITIAL); \
        } \
    } while (0)
%}

/* In these start conditions a word is a pattern instead of a name or a keyword, and may hold "*", "/"
   or "::".

   ONE_PATTERN   follows `link`, `calls`, `via` and their like, as in: link MPI::*
   PATTERN_LIST  is inside parentheses there, as in:                   link (a, b)
   PATTERN_LINE  lasts to the end of `disable` or `list`, as in:       disable std.mpi.*, std.io

   There "@name" is a pattern like any other, as a flag may be spelt so. The compiler tells the two apart. */
%x ONE_PATTERN PATTERN_LIST PATTERN_LINE

/* Besides the usual blanks, pasted text brings a DOS end-of-file mark, no-break spaces and typographic
   ones. */
BLANK       [ \t\f\v\x1A]|\xC2\xA0|\xE2\x80[\x80-\x8B\xAF]
LETTER      [A-Za-z0-9_]|"<lang>"
NAME        {LETTER}({LETTER}|[.+]|-{LETTER})*
SHARED      "@"[A-Za-z_][A-Za-z0-9_]*([.-][A-Za-z0-9_]+)*
STRING      \"([^"\\\n]|\\.)*\"
/* A pattern is printable ASCII without quotes, commas, parentheses and ">". It cannot start with "#" or
   "=". */
PATTERN     ([!$-&*+\--<?-~]|"<lang>")([!#-&*+\--=?-~]|"<lang>")*
/* An option's value may also hold accented letters, and strings. */
VALUE       (=([!#-&*+\--=?-~]|"<lang>"|[\xC3-\xDF][\x80-\xBF]|{STRING})*)?
OPTION      [A-Za-z][A-Za-z0-9_-]*(:[A-Za-z][A-Za-z0-9_-]*)?{VALUE}
/* A word processor puts these in place of "-" and of quotes. They are given in UTF-8 and in Windows-1252. */
FANCY_DASH  \xE2\x80[\x90-\x95]|\xE2\x88\x92|[\x96\x97]
FANCY_QUOTE \xE2\x80[\x98-\x9F]|\xC2[\xAB\xBB]|[\x91-\x94]
CHARACTER   [\xC2-\xF4][\x80-\xBF]+|.

%%

    /* Layout, punctuation, strings and patterns. */
<*>({BLANK})+           SKIP();
<*>#.*                  KEEP(TOKEN_COMMENT);
<PATTERN_LIST>\n        KEEP(TOKEN_NEWLINE);
<PATTERN_LINE>\n        {
                            if (yyextra->last_kind != TOKEN_COMMA && !awaits_first_entry(yyextra)) {
                                BEGIN(INITIAL);
                            }
                            KEEP(TOKEN_NEWLINE);
                        }
<INITIAL,ONE_PATTERN>\n { BEGIN(INITIAL); KEEP(TOKEN_NEWLINE); }
<*>"=>"                 { BEGIN(INITIAL); KEEP(TOKEN_ARROW); }
<*>","                  KEEP(TOKEN_COMMA);
<ONE_PATTERN>"("        { BEGIN(PATTERN_LIST); KEEP(TOKEN_OPEN); }
<PATTERN_LINE>"("       {
                            if (awaits_first_entry(yyextra)) {
                                BEGIN(PATTERN_LIST);
                            }
                            KEEP(TOKEN_OPEN);
                        }
<*>"("                  KEEP(TOKEN_OPEN);
<*>")"                  { BEGIN(INITIAL); KEEP(TOKEN_CLOSE); }
<*>{STRING}             { PATTERN_DONE(); KEEP(TOKEN_STRING); }
<ONE_PATTERN,PATTERN_LIST,PATTERN_LINE>{PATTERN}/"=>" { PATTERN_DONE(); KEEP(TOKEN_PATTERN); }
<ONE_PATTERN,PATTERN_LIST,PATTERN_LINE>{PATTERN} { PATTERN_DONE(); KEEP(TOKEN_PATTERN); }

    /* The keywords that patterns follow. */
"link"      {
                /* In `step == link` it is read as a name, so that the compiler can ask for the quotes. */
                if (yyextra->last_kind == TOKEN_EQUAL || yyextra->last_kind == TOKEN_UNEQUAL) {
                    KEEP(TOKEN_NAME);
                } else {
                    BEGIN(ONE_PATTERN);
                    KEEP(TOKEN_LINK);
                }
            }
"library"   { BEGIN(ONE_PATTERN); KEEP(TOKEN_LIBRARY); }
"flag"      { BEGIN(ONE_PATTERN); KEEP(TOKEN_FLAG); }
"via"       { BEGIN(ONE_PATTERN); KEEP(TOKEN_VIA); }
("calls"|"defines"|"mentions")({BLANK})* {
                const sr_syntax_tree *tree = yyextra->reader->tree;
                const char *rest = tree->source->text + yyextra->offset + yyleng;
                int kind = sr_soft_keywords_read_evidence(&tree->tokens, yytext, rest);
                int word_length = (int)strspn(yytext, "abcdefghijklmnopqrstuvwxyz");
                yyless(word_length);
                if (kind != TOKEN_NAME) {
                    BEGIN(ONE_PATTERN);
                }
                KEEP(kind);
            }
"disable"   { BEGIN(PATTERN_LINE); KEEP(TOKEN_DISABLE); }

    /* Shared names. `list` is a keyword only before one, and is otherwise free to be a variable. */
{SHARED}    KEEP(TOKEN_SHARED);
list/({BLANK})*"@" KEEP(TOKEN_LIST);
"+="        {
                if (ends_list_head(yyextra)) {
                    BEGIN(PATTERN_LINE);
                }
                KEEP(TOKEN_LIST_GAINS);
            }
"="         {
                if (ends_list_head(yyextra)) {
                    BEGIN(PATTERN_LINE);
                    KEEP(TOKEN_LIST_IS);
                } else {
                    KEEP(TOKEN_ASSIGN);
                }
            }

    /* The other keywords, but for those of soft_keywords.c. Those that CMake's `if` has too may be written
       as they are there. */
"and"|"AND"         KEEP(TOKEN_AND);
"or"|"OR"           KEEP(TOKEN_OR);
"not"|"NOT"         KEEP(TOKEN_NOT);
"defined"|"DEFINED" KEEP(TOKEN_DEFINED);
"adapt"     KEEP(TOKEN_ADAPT);
"always"    KEEP(TOKEN_ALWAYS);
"arg"       KEEP(TOKEN_ARG);
"declare"   KEEP(TOKEN_DECLARE);
"direct"    KEEP(TOKEN_DIRECT);
"drop"      KEEP(TOKEN_DROP);
"error"     KEEP(TOKEN_ERROR);
"except"    KEEP(TOKEN_EXCEPT);
"force"     KEEP(TOKEN_FORCE);
"in"        KEEP(TOKEN_IN);
"let"       KEEP(TOKEN_LET);
"like"      KEEP(TOKEN_LIKE);
"matches"   KEEP(TOKEN_MATCHES);
"note"      KEEP(TOKEN_NOTE);
"program"   KEEP(TOKEN_PROGRAM);
"skip"      KEEP(TOKEN_SKIP);
"uses"      KEEP(TOKEN_USES);
"warn"      KEEP(TOKEN_WARN);
"weak"      KEEP(TOKEN_WEAK);

"=="        KEEP(TOKEN_EQUAL);
"!="        KEEP(TOKEN_UNEQUAL);
"<"         KEEP(TOKEN_LESS);
"<="        KEEP(TOKEN_LESS_EQUAL);
">"         KEEP(TOKEN_GREATER);
">="        KEEP(TOKEN_GREATER_EQUAL);

    /* Numbers, names and options. Looking ahead for "=>" keeps its "=" out of an option or a pattern. */
[0-9]+("."[0-9]+)*(-[A-Za-z0-9]+)?  KEEP(TOKEN_NUMBER);
{NAME}                  KEEP(TOKEN_NAME);
{NAME}[ \t]*":"         KEEP(TOKEN_LABEL);
{NAME}(":"+{NAME}){1,3} {
                            int label_length = leading_label_length(yyextra, yytext);
                            if (label_length > 0) {
                                yyless(label_length);
                                KEEP(TOKEN_LABEL);
                            } else {
                                KEEP(TOKEN_PATTERN);
                            }
                        }
{NAME}"*"               KEEP(TOKEN_PATTERN);
"${"[^${} \t\n"]+"}"    KEEP(TOKEN_BRACED);
"--"{OPTION}/"=>"       KEEP(TOKEN_OPTION);
"--"{OPTION}            KEEP(TOKEN_OPTION);

    /* Mistakes that come from other languages or from a word processor. The bytes in hexadecimal are the
       UTF-8 for arrows and for the signs "at most", "at least" and "not equal". */
"-"{OPTION}             {
                            MISTAKE("an option starts with two dashes: write '-%s'", yytext);
                            KEEP(TOKEN_OPTION);
                        }
-?({FANCY_DASH})+-?{OPTION} {
                            MISTAKE("this is a typographic dash; type two plain ones, '--'");
                            KEEP(TOKEN_OPTION);
                        }
<*>{FANCY_DASH}         { MISTAKE("this is a typographic dash; type a plain one, '-'"); SKIP(); }
<*>({FANCY_QUOTE})[ !#-~]*({FANCY_QUOTE}|\")|\"[ !#-~]*({FANCY_QUOTE}) {
                            MISTAKE("these are typographic quotes; type plain ones, '\"'");
                            PATTERN_DONE();
                            KEEP(TOKEN_STRING);
                        }
<*>{FANCY_QUOTE}        { MISTAKE("this is a typographic quote; type a plain one, '\"'"); SKIP(); }
<*>'[^'\n]*'            { MISTAKE("strings take double quotes, '\"'"); PATTERN_DONE(); KEEP(TOKEN_STRING); }
<*>\"([^"\\\n\x80-\xFF]|\\.)* {
                            MISTAKE("this string lacks its closing '\"'");
                            PATTERN_DONE();
                            KEEP(TOKEN_STRING);
                        }
"&"|"&&"                { MISTAKE("write 'and' instead of '%s'", yytext); KEEP(TOKEN_AND); }
"|"|"||"                { MISTAKE("write 'or' instead of '%s'", yytext); KEEP(TOKEN_OR); }
"!"                     { MISTAKE("write 'not' instead of '!'"); KEEP(TOKEN_NOT); }
"->"|"-->"|"==>"|"= >"|\xE2\x86\x92|\xE2\x87\x92 {
                            MISTAKE("write '=>' instead of '%s'", yytext);
                            KEEP(TOKEN_ARROW);
                        }
"=<"|\xE2\x89\xA4       { MISTAKE("write '<=' instead of '%s'", yytext); KEEP(TOKEN_LESS_EQUAL); }
\xE2\x89\xA5            { MISTAKE("write '>=' instead of '%s'", yytext); KEEP(TOKEN_GREATER_EQUAL); }
"<>"|\xE2\x89\xA0       { MISTAKE("write '!=' instead of '%s'", yytext); KEEP(TOKEN_UNEQUAL); }
"$"?"ENV{"{NAME}"}"     { MISTAKE("write 'env.NAME' for an environment variable"); KEEP(TOKEN_NAME); }
<*>"<"(LANG|Lang)">"    { MISTAKE("write '<lang>' in lower case"); SKIP(); }
"//".*                  { MISTAKE("a comment starts with '#'"); KEEP(TOKEN_COMMENT); }
";"                     {
                            MISTAKE("a statement ends with its line, and outputs are divided by ','; "
                                    "remove the ';'");
                            SKIP();
                        }
\\[ \t]*\n              {
                            MISTAKE("remove the '\\'; a statement goes on after 'and', 'or', ',' or '=>'");
                            SKIP();
                        }
<*>{CHARACTER}          {
                            MISTAKE("unexpected '%s'; other text than names belongs in double quotes",
                                    yytext);
                            SKIP();
                        }

%%

void sr_lexer_scan(sr_reader *reader) {
    lexer state = {.reader = reader};
    yyscan_t scanner = NULL;
    if (sr_yylex_init_extra(&state, &scanner) != 0) {
        sr_fail(reader->diagnostics, "out of memory");
        return;
    }
    sr_yy_scan_bytes(reader->tree->source->text, (int)reader->tree->source->length, scanner);
    scan(scanner);
    sr_yylex_destroy(scanner);
    add_token(&state, TOKEN_NEWLINE, 0);
}
