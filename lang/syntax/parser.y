/* The grammar. Actions only build the syntax tree; a token's text is found through its location. */

%require "3.0.4"
%define api.prefix {sr_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%locations
%param {sr_reader *reader}
%expect 0

%code requires {
#include "lang/syntax/reader.h"
#define SR_YYLTYPE sr_span
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? sr_span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : reader->current.span)

#define CONDITION(...) sr_reader_condition(reader, (sr_condition){__VA_ARGS__})
#define STATEMENT(...) sr_reader_add(reader, (sr_statement){__VA_ARGS__})

static int sr_yylex(SR_YYSTYPE *value, sr_span *span, sr_reader *reader) {
    (void)value;
    return sr_reader_take(reader, span);
}

static void sr_yyerror(const sr_span *span, sr_reader *reader, const char *message) {
    if (sr_text_starts(message, "memory")) {
        sr_fail_at(reader->diagnostics, *span, "this condition nests too deeply");
    } else if (!sr_reader_is_hopeless(reader)) {
        sr_reader_unexpected(reader);
    }
}
}

%union {
    bool flag;
    sr_attribute attribute;
    sr_attributes attributes;
    sr_comparison comparison;
    sr_condition *condition;
    sr_operand *operand;
    sr_operands operands;
    sr_output output;
    sr_outputs outputs;
    sr_reach reach;
    sr_severity severity;
    sr_strength strength;
    sr_word word;
}

/* The parser never sees the first two. END is a line end that closes a statement. */
%token COMMENT NEWLINE END
%token NAME BRACED NUMBER STRING PATTERN OPTION LABEL
%token ARROW COMMA OPEN CLOSE ASSIGN
%token EQUAL UNEQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL LIKE MATCHES IN
%token AND OR NOT ALWAYS DEFINED DIRECT LINK LIBRARY FLAG EXCEPT VIA PROGRAM USES ARG
%token ADAPT LET DISABLE DECLARE WEAK FORCE DROP SKIP NOTE WARN ERROR

%type <flag> adapts
%type <attribute> attribute
%type <attributes> attributes
%type <comparison> comparison
%type <condition> condition conjunction negation test reaches guard
%type <operand> name value pattern argument
%type <operands> patterns pattern_list arguments
%type <output> output
%type <outputs> outputs
%type <reach> reach
%type <severity> severity
%type <strength> strength
%type <word> label declared

%%

file
    : %empty
    | file statement { yyerrok; }
    ;

/* Each alternative takes its own END, so that recovery from an error stops there. */
statement
    : adapts label guard ARROW outputs rule_end
        { STATEMENT(.kind = SR_STATEMENT_RULE, .span = @$, .adapts = $1, .name = $2, .condition = $3, .outputs = $5); }
    | adapts label guard ARROW error END
        { STATEMENT(.kind = SR_STATEMENT_RULE, .span = @$, .adapts = $1, .name = $2, .condition = $3); }
    | adapts label error END
    | LET NAME ASSIGN guard END
        { STATEMENT(.kind = SR_STATEMENT_LET, .span = @$, .name = sr_reader_word(reader, @2), .condition = $4); }
    | LET error END
    | DISABLE pattern_list END
        { STATEMENT(.kind = SR_STATEMENT_DISABLE, .span = @$, .patterns = $2); }
    | DISABLE error END
    | DECLARE NAME declared attributes END
        { STATEMENT(.kind = SR_STATEMENT_DECLARE, .span = @$, .category = sr_reader_word(reader, @2),
                    .name = $3, .attributes = $4); }
    | DECLARE error END
    ;

rule_end
    : END
    | error END
    ;

adapts
    : %empty { $$ = false; }
    | ADAPT  { $$ = true; }
    ;

label
    : %empty { $$ = (sr_word){0}; }
    | LABEL  { $$ = sr_reader_label(reader, @1); }
    ;

/* Going on after a broken condition lets the same run find a misspelt option behind it. */
guard
    : condition
    | error { $$ = NULL; }
    ;

condition
    : conjunction
    | condition OR conjunction { $$ = sr_reader_join(reader, SR_CONDITION_OR, $1, $3); }
    ;

conjunction
    : negation
    | conjunction AND negation { $$ = sr_reader_join(reader, SR_CONDITION_AND, $1, $3); }
    ;

negation
    : test
    | NOT negation { $$ = sr_reader_negate(reader, @$, $2); }
    ;

test
    : OPEN condition CLOSE        { $$ = $2; }
    | ALWAYS                      { $$ = CONDITION(.kind = SR_CONDITION_ALWAYS, .span = @$); }
    | value                       { $$ = CONDITION(.kind = SR_CONDITION_TRUE, .span = @$, .left = $1); }
    | DEFINED name                { $$ = CONDITION(.kind = SR_CONDITION_DEFINED, .span = @$, .left = $2); }
    | value comparison value
        { $$ = CONDITION(.kind = SR_CONDITION_COMPARE, .span = @$, .left = $1, .comparison = $2, .right = $3); }
    | reaches
    | DIRECT reach patterns
        { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .direct = true, .reach = $2, .patterns = $3); }
    | reaches EXCEPT VIA patterns { $$ = $1; $$->via = $4; $$->span = @$; }
    | USES NAME
        { $$ = CONDITION(.kind = SR_CONDITION_USES, .span = @$, .left = sr_reader_name(reader, @2)); }
    | PROGRAM USES NAME
        { $$ = CONDITION(.kind = SR_CONDITION_PROGRAM_USES, .span = @$, .left = sr_reader_name(reader, @3)); }
    | ARG OPTION
        { $$ = CONDITION(.kind = SR_CONDITION_ARG, .span = @$, .option = sr_reader_option(reader, @2)); }
    ;

reaches
    : reach patterns { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .reach = $1, .patterns = $2); }
    ;

reach
    : LINK    { $$ = SR_REACH_TARGET; }
    | LIBRARY { $$ = SR_REACH_LIBRARY; }
    | FLAG    { $$ = SR_REACH_FLAG; }
    ;

comparison
    : EQUAL         { $$ = SR_EQUAL; }
    | UNEQUAL       { $$ = SR_UNEQUAL; }
    | LESS          { $$ = SR_LESS; }
    | LESS_EQUAL    { $$ = SR_LESS_EQUAL; }
    | GREATER       { $$ = SR_GREATER; }
    | GREATER_EQUAL { $$ = SR_GREATER_EQUAL; }
    | LIKE          { $$ = SR_LIKE; }
    | MATCHES       { $$ = SR_MATCHES; }
    | IN            { $$ = SR_IN; }
    | ASSIGN
        { $$ = SR_EQUAL; sr_fail_at(reader->diagnostics, @1, "write '==' to compare, or '=>' before the outputs"); }
    ;

name
    : NAME   { $$ = sr_reader_name(reader, @1); }
    | BRACED { $$ = sr_reader_name(reader, @1); }
    ;

value
    : name
    | STRING { $$ = sr_reader_text(reader, @1); }
    | NUMBER { $$ = sr_reader_text(reader, @1); }
    ;

pattern
    : PATTERN { $$ = sr_reader_text(reader, @1); }
    | STRING  { $$ = sr_reader_text(reader, @1); }
    ;

patterns
    : pattern                 { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | OPEN pattern_list CLOSE { $$ = $2; }
    ;

pattern_list
    : pattern                    { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | pattern_list COMMA pattern { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    ;

outputs
    : output                     { $$ = (sr_outputs){0}; SR_PUSH(reader->arena, $$, $1); }
    | error COMMA output         { $$ = (sr_outputs){0}; SR_PUSH(reader->arena, $$, $3); }
    | outputs COMMA output       { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    | outputs error COMMA output { $$ = $1; SR_PUSH(reader->arena, $$, $4); }
    ;

output
    : strength OPTION
        { $$ = (sr_output){.kind = SR_OUTPUT_ARGUMENT, .span = @$, .strength = $1, .option = sr_reader_option(reader, @2)}; }
    | strength DROP OPTION
        { $$ = (sr_output){.kind = SR_OUTPUT_DROP, .span = @$, .strength = $1, .option = sr_reader_option(reader, @3)}; }
    | NAME      { $$ = (sr_output){.kind = SR_OUTPUT_COMPONENT, .span = @$, .text = sr_reader_text(reader, @1)}; }
    | STRING    { $$ = (sr_output){.kind = SR_OUTPUT_COMPONENT, .span = @$, .text = sr_reader_text(reader, @1)}; }
    | USES NAME { $$ = (sr_output){.kind = SR_OUTPUT_USES, .span = @$, .text = sr_reader_name(reader, @2)}; }
    | SKIP      { $$ = (sr_output){.kind = SR_OUTPUT_SKIP, .span = @$}; }
    | severity STRING
        { $$ = (sr_output){.kind = SR_OUTPUT_MESSAGE, .span = @$, .severity = $1, .text = sr_reader_text(reader, @2)}; }
    ;

strength
    : %empty { $$ = SR_PLAIN; }
    | WEAK   { $$ = SR_WEAK; }
    | FORCE  { $$ = SR_FORCE; }
    ;

severity
    : NOTE  { $$ = SR_NOTE; }
    | WARN  { $$ = SR_WARNING; }
    | ERROR { $$ = SR_ERROR; }
    ;

declared
    : NAME    { $$ = sr_reader_word(reader, @1); }
    | PATTERN { $$ = sr_reader_word(reader, @1); }
    | OPTION  { $$ = sr_reader_word(reader, @1); }
    ;

attributes
    : %empty               { $$ = (sr_attributes){0}; }
    | attributes attribute { $$ = $1; SR_PUSH(reader->arena, $$, $2); }
    ;

attribute
    : NAME                      { $$ = (sr_attribute){.name = sr_reader_word(reader, @1)}; }
    | NAME OPEN arguments CLOSE { $$ = (sr_attribute){.name = sr_reader_word(reader, @1), .arguments = $3}; }
    ;

arguments
    : argument                 { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | arguments COMMA argument { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    ;

argument
    : pattern
    | NAME   { $$ = sr_reader_text(reader, @1); }
    | NUMBER { $$ = sr_reader_text(reader, @1); }
    ;
