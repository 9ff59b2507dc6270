/* The lexer. It reads a whole file into the tree's tokens, comments and line ends included.
   A likely mistake is reported and then taken for what was meant, so that parsing goes on. */

%option reentrant prefix="sr_yy" extra-type="sr_reader *"
%option 8bit batch never-interactive nodefault noinput nounput noyywrap nounistd warn

%{
#include "lang/syntax/reader.h"
#include "parser.h"

static sr_span here(const sr_reader *reader, size_t length) {
    return (sr_span){reader->tree->source, reader->offset, (uint32_t)length};
}

static void keep(sr_reader *reader, int kind, size_t length) {
    SR_PUSH(reader->arena, reader->tree->tokens, (sr_token){kind, here(reader, length)});
    reader->offset += (uint32_t)length;
    reader->last_code = kind == TOKEN_COMMENT || kind == TOKEN_NEWLINE ? reader->last_code : kind;
}

#define YY_DECL static int scan(yyscan_t yyscanner)
#define KEEP(kind) keep(yyextra, kind, (size_t)yyleng)
#define SKIP() (yyextra->offset += (uint32_t)yyleng)
#define MISTAKE(...) \
    do { \
        if (sr_reader_is_hopeless(yyextra)) { \
            return 0; \
        } \
        sr_fail_at(yyextra->diagnostics, here(yyextra, (size_t)yyleng), __VA_ARGS__); \
    } while (0)
/* After a pattern: a list goes on, and a single one is over. */
#define PATTERN_DONE() BEGIN(YY_START == ONE_PATTERN ? INITIAL : YY_START)
%}

/* Where a word is a pattern, not a name: one pattern, a list in parentheses, and a list to the line's end. */
%x ONE_PATTERN PATTERN_LIST PATTERN_LINE

BLANK       [ \t\f\v\x1A]|\xC2\xA0|\xE2\x80[\x80-\x8B\xAF]
LETTER      [A-Za-z0-9_]|"<lang>"
NAME        {LETTER}({LETTER}|[.+]|-{LETTER})*
STRING      \"([^"\\\n]|\\.)*\"
PATTERN     ([!$-&*+\--<?-~]|"<lang>")([!#-&*+\--=?-~]|"<lang>")*
VALUE       (=([!#-&*+\--=?-~]|"<lang>"|[\xC3-\xDF][\x80-\xBF]|{STRING})*)?
OPTION      [A-Za-z][A-Za-z0-9_-]*(:[A-Za-z][A-Za-z0-9_-]*)?{VALUE}
FANCY_DASH  \xE2\x80[\x90-\x95]|\xE2\x88\x92|[\x96\x97]
FANCY_QUOTE \xE2\x80[\x98-\x9F]|\xC2[\xAB\xBB]|[\x91-\x94]
CHARACTER   [\xC2-\xF4][\x80-\xBF]+|.

%%

<*>({BLANK})+           SKIP();
<*>#.*                  KEEP(TOKEN_COMMENT);
<PATTERN_LIST>\n        KEEP(TOKEN_NEWLINE);
<PATTERN_LINE>\n        { BEGIN(yyextra->last_code == TOKEN_COMMA ? PATTERN_LINE : INITIAL); KEEP(TOKEN_NEWLINE); }
<INITIAL,ONE_PATTERN>\n { BEGIN(INITIAL); KEEP(TOKEN_NEWLINE); }
<*>"=>"                 { BEGIN(INITIAL); KEEP(TOKEN_ARROW); }
<*>","                  KEEP(TOKEN_COMMA);
<ONE_PATTERN>"("        { BEGIN(PATTERN_LIST); KEEP(TOKEN_OPEN); }
<*>"("                  KEEP(TOKEN_OPEN);
<*>")"                  { BEGIN(INITIAL); KEEP(TOKEN_CLOSE); }
<*>{STRING}             { PATTERN_DONE(); KEEP(TOKEN_STRING); }
<ONE_PATTERN,PATTERN_LIST,PATTERN_LINE>{PATTERN}/"=>" { PATTERN_DONE(); KEEP(TOKEN_PATTERN); }
<ONE_PATTERN,PATTERN_LIST,PATTERN_LINE>{PATTERN} { PATTERN_DONE(); KEEP(TOKEN_PATTERN); }

"link"      {
                /* `step == link` lacks its quotes, which the compiler says of any name there. */
                bool compared = yyextra->last_code == TOKEN_EQUAL || yyextra->last_code == TOKEN_UNEQUAL;
                BEGIN(compared ? INITIAL : ONE_PATTERN);
                KEEP(compared ? TOKEN_NAME : TOKEN_LINK);
            }
"library"   { BEGIN(ONE_PATTERN); KEEP(TOKEN_LIBRARY); }
"flag"      { BEGIN(ONE_PATTERN); KEEP(TOKEN_FLAG); }
"via"       { BEGIN(ONE_PATTERN); KEEP(TOKEN_VIA); }
"disable"   { BEGIN(PATTERN_LINE); KEEP(TOKEN_DISABLE); }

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
"="         KEEP(TOKEN_ASSIGN);

[0-9]+("."[0-9]+)*(-[A-Za-z0-9]+)?  KEEP(TOKEN_NUMBER);
{NAME}                  KEEP(TOKEN_NAME);
{NAME}[ \t]*":"         KEEP(TOKEN_LABEL);
{NAME}(":"+{NAME}){1,3} {
                            /* "id:link" is a label and a word; "omp:ompt" and "A::b" are one pattern. */
                            int length = (int)strcspn(yytext, ":") + 1;
                            bool label = yytext[length] != ':' && yyextra->last_code != TOKEN_OPEN && yyextra->last_code != TOKEN_COMMA;
                            length = label ? length : yyleng;
                            yyless(length);
                            KEEP(label ? TOKEN_LABEL : TOKEN_PATTERN);
                        }
{NAME}"*"               KEEP(TOKEN_PATTERN);
"${"[^${} \t\n"]+"}"    KEEP(TOKEN_BRACED);
"--"{OPTION}/"=>"       KEEP(TOKEN_OPTION);
"--"{OPTION}            KEEP(TOKEN_OPTION);

"-"{OPTION}             { MISTAKE("an option starts with two dashes: write '-%s'", yytext); KEEP(TOKEN_OPTION); }
-?({FANCY_DASH})+-?{OPTION} { MISTAKE("this is a typographic dash; type two plain ones, '--'"); KEEP(TOKEN_OPTION); }
<*>{FANCY_DASH}         { MISTAKE("this is a typographic dash; type a plain one, '-'"); SKIP(); }
<*>({FANCY_QUOTE})[ !#-~]*({FANCY_QUOTE}|\")|\"[ !#-~]*({FANCY_QUOTE}) {
                            MISTAKE("these are typographic quotes; type plain ones, '\"'");
                            PATTERN_DONE();
                            KEEP(TOKEN_STRING);
                        }
<*>{FANCY_QUOTE}        { MISTAKE("this is a typographic quote; type a plain one, '\"'"); SKIP(); }
<*>'[^'\n]*'            { MISTAKE("strings take double quotes, '\"'"); PATTERN_DONE(); KEEP(TOKEN_STRING); }
<*>\"([^"\\\n\x80-\xFF]|\\.)* { MISTAKE("this string lacks its closing '\"'"); PATTERN_DONE(); KEEP(TOKEN_STRING); }
"&"|"&&"                { MISTAKE("write 'and' instead of '%s'", yytext); KEEP(TOKEN_AND); }
"|"|"||"                { MISTAKE("write 'or' instead of '%s'", yytext); KEEP(TOKEN_OR); }
"!"                     { MISTAKE("write 'not' instead of '!'"); KEEP(TOKEN_NOT); }
"->"|"-->"|"==>"|"= >"|\xE2\x86\x92|\xE2\x87\x92 { MISTAKE("write '=>' instead of '%s'", yytext); KEEP(TOKEN_ARROW); }
"=<"|\xE2\x89\xA4       { MISTAKE("write '<=' instead of '%s'", yytext); KEEP(TOKEN_LESS_EQUAL); }
\xE2\x89\xA5            { MISTAKE("write '>=' instead of '%s'", yytext); KEEP(TOKEN_GREATER_EQUAL); }
"<>"|\xE2\x89\xA0       { MISTAKE("write '!=' instead of '%s'", yytext); KEEP(TOKEN_UNEQUAL); }
"$"?"ENV{"{NAME}"}"     { MISTAKE("write 'env.NAME' for an environment variable"); KEEP(TOKEN_NAME); }
<*>"<"(LANG|Lang)">"    { MISTAKE("write '<lang>' in lower case"); SKIP(); }
"//".*                  { MISTAKE("a comment starts with '#'"); KEEP(TOKEN_COMMENT); }
";"                     { MISTAKE("a statement ends with its line, and outputs are divided by ','; remove the ';'"); SKIP(); }
\\[ \t]*\n              { MISTAKE("remove the '\\'; a statement goes on after 'and', 'or', ',' or '=>'"); SKIP(); }
<*>{CHARACTER}          { MISTAKE("unexpected '%s'; other text than names belongs in double quotes", yytext); SKIP(); }

%%

void sr_reader_scan(sr_reader *reader) {
    yyscan_t scanner = NULL;
    if (sr_yylex_init_extra(reader, &scanner) != 0) {
        sr_fail(reader->diagnostics, "out of memory");
        return;
    }
    sr_yy_scan_bytes(reader->tree->source->text, (int)reader->tree->source->length, scanner);
    scan(scanner);
    sr_yylex_destroy(scanner);
    keep(reader, TOKEN_NEWLINE, 0);
}
