/* The grammar of a rules file. Its actions only build the syntax tree, and lang/compile checks the meaning.

   Tokens carry no value. An action finds a token's text through its location, @N, which is an sr_span. The
   alternatives with `error` let the parser go on after a mistake, so that one run reports all of them. */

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
#include "lang/syntax/nodes.h"
#include "lang/syntax/operands.h"
#include "lang/syntax/unexpected.h"

/* A construct's location spans its parts. An empty construct takes that of the current token. */
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? sr_span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : reader->current.span)

/* These take the fields of a node. The first returns a new condition, and the second adds a statement to the
   tree. */
#define CONDITION(...) sr_node_condition(reader->arena, (sr_condition){__VA_ARGS__})
#define ADD_STATEMENT(...) SR_PUSH(reader->arena, reader->tree->statements, (sr_statement){__VA_ARGS__})

/* Bison calls this for each token. The lexer has already read them all. */
static int sr_yylex(SR_YYSTYPE *value, sr_span *span, sr_reader *reader) {
    (void)value;
    return sr_reader_take(reader, span);
}

/* Bison calls this for a syntax error, and with "memory exhausted" when its stack is full. */
static void sr_yyerror(const sr_span *span, sr_reader *reader, const char *message) {
    if (sr_text_starts(message, "memory")) {
        sr_fail_at(reader->diagnostics, *span, "this condition nests too deeply");
    } else if (!sr_reader_has_too_many_errors(reader)) {
        sr_unexpected_report(reader);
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
    sr_lexeme word;
}

/* The parser never sees COMMENT and NEWLINE. END is a line end that closes a statement (see line_ends.h). */
%token COMMENT NEWLINE END
/* Examples of these are MPI_FOUND, ${skip}, 8.4, "text", MPI::*, --thread=omp and site.cuda: with its
   colon. */
%token NAME BRACED NUMBER STRING PATTERN OPTION LABEL
/* The punctuation is "=>", ",", "(", ")" and "=". */
%token ARROW COMMA OPEN CLOSE ASSIGN
/* These are @name, and the "=" and "+=" of a list. */
%token SHARED LIST_IS LIST_GAINS
%token EQUAL UNEQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL LIKE MATCHES IN UNDER
%token AND OR NOT ANY ALWAYS DEFINED DIRECT LINK LIBRARY FLAG EXCEPT VIA PROGRAM USES ARG
%token CALLS DEFINES MENTIONS
/* This is the word after `declare`, where a path follows it in place of a name. */
%token INSTALLATION
/* unexpected.c relies on the keywords of statements and outputs coming last, from ADAPT on. */
%token ADAPT LET LIST DISABLE DECLARE WEAK FORCE DROP SKIP SOURCE ALSO SETENV AVOID NOTE WARN ERROR

%type <flag> adapts extends
%type <attribute> attribute
%type <attributes> attributes
%type <comparison> comparison list_comparison
%type <condition> condition conjunction negation test reaches whole_condition
%type <operand> variable_value
%type <operand> name value value_or_list shared_name pattern attribute_argument
%type <operands> patterns pattern_list list_entries values attribute_arguments
%type <output> output
%type <outputs> outputs
%type <reach> reach evidence
%type <severity> severity
%type <strength> strength
%type <word> label let_name declared_name

%%

file
    : %empty
    | file statement { yyerrok; }
    ;

/* Each alternative takes its own END, so that recovery from an error stops there. */
statement
    : adapts label whole_condition ARROW outputs rule_end
        { ADD_STATEMENT(.kind = SR_STATEMENT_RULE, .span = @$, .adapts = $1, .name = $2, .condition = $3,
                        .outputs = $5); }
    | adapts label whole_condition ARROW error END
        { ADD_STATEMENT(.kind = SR_STATEMENT_RULE, .span = @$, .adapts = $1, .name = $2, .condition = $3); }
    | adapts label error END
    | LET let_name ASSIGN whole_condition END
        { ADD_STATEMENT(.kind = SR_STATEMENT_LET, .span = @$, .name = $2, .condition = $4); }
    | LET error END
    | LIST SHARED extends list_entries END
        { ADD_STATEMENT(.kind = SR_STATEMENT_LIST, .span = @$, .name = sr_node_lexeme(reader->arena, @2),
                        .extends = $3, .patterns = $4); }
    | LIST SHARED extends error END
        { ADD_STATEMENT(.kind = SR_STATEMENT_LIST, .span = @$, .name = sr_node_lexeme(reader->arena, @2),
                        .extends = $3); }
    | LIST error END
    | DISABLE pattern_list END
        { ADD_STATEMENT(.kind = SR_STATEMENT_DISABLE, .span = @$, .patterns = $2); }
    | DISABLE error END
    | DECLARE NAME declared_name attributes END
        { ADD_STATEMENT(.kind = SR_STATEMENT_DECLARE, .span = @$,
                        .category = sr_node_lexeme(reader->arena, @2),
                        .name = $3, .attributes = $4); }
    | DECLARE INSTALLATION STRING attributes END
        { sr_operands glob = {0};
          SR_PUSH(reader->arena, glob, sr_operand_read_text(reader, @3));
          ADD_STATEMENT(.kind = SR_STATEMENT_DECLARE, .span = @$,
                        .category = sr_node_lexeme(reader->arena, @2), .patterns = glob, .attributes = $4); }
    | DECLARE error END
    ;

/* A mistake after the last output keeps the outputs before it. */
rule_end
    : END
    | error END
    ;

adapts
    : %empty { $$ = false; }
    | ADAPT  { $$ = true; }
    ;

label
    : %empty { $$ = (sr_lexeme){0}; }
    | LABEL  { $$ = sr_node_rule_id(reader->arena, @1); }
    ;

let_name
    : NAME   { $$ = sr_node_lexeme(reader->arena, @1); }
    | SHARED { $$ = sr_node_lexeme(reader->arena, @1); }
    ;

extends
    : LIST_IS    { $$ = false; }
    | LIST_GAINS { $$ = true; }
    ;

list_entries
    : pattern_list
    | OPEN pattern_list CLOSE { $$ = $2; }
    ;

/* A whole condition, which is NULL if it has a mistake. Going on after that lets the same run find a misspelt
   option behind it. */
whole_condition
    : condition
    | error { $$ = NULL; }
    ;

/* `or` binds most loosely, then `and`, then `not`. */
condition
    : conjunction
    | condition OR conjunction { $$ = sr_node_join(reader->arena, SR_CONDITION_OR, $1, $3); }
    ;

conjunction
    : negation
    | conjunction AND negation { $$ = sr_node_join(reader->arena, SR_CONDITION_AND, $1, $3); }
    ;

negation
    : test
    | NOT negation { $$ = sr_node_negate(reader->arena, @$, $2); }
    ;

test
    : OPEN condition CLOSE        { $$ = $2; }
    | ALWAYS                      { $$ = CONDITION(.kind = SR_CONDITION_ALWAYS, .span = @$); }
    | value                       { $$ = CONDITION(.kind = SR_CONDITION_TRUE, .span = @$, .left = $1); }
    | shared_name                 { $$ = CONDITION(.kind = SR_CONDITION_TRUE, .span = @$, .left = $1); }
    | ANY NAME OPEN condition CLOSE
        { $$ = CONDITION(.kind = SR_CONDITION_ANY_LANGUAGE, .span = @$);
          SR_PUSH(reader->arena, $$->children, $4); }
    | DEFINED name                { $$ = CONDITION(.kind = SR_CONDITION_DEFINED, .span = @$, .left = $2); }
    | value comparison value
        { $$ = CONDITION(.kind = SR_CONDITION_COMPARE, .span = @$, .left = $1, .comparison = $2,
                         .right = $3); }
    | value list_comparison value
        { $$ = CONDITION(.kind = SR_CONDITION_COMPARE, .span = @$, .left = $1, .comparison = $2,
                         .right = $3); }
    | value list_comparison shared_name
        { $$ = CONDITION(.kind = SR_CONDITION_COMPARE_ANY, .span = @$, .left = $1, .comparison = $2);
          SR_PUSH(reader->arena, $$->patterns, $3); }
    | value list_comparison OPEN values CLOSE
        { $$ = CONDITION(.kind = SR_CONDITION_COMPARE_ANY, .span = @$, .left = $1, .comparison = $2,
                         .patterns = $4); }
    | reaches
    | DIRECT reach patterns
        { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .direct = true, .reach = $2,
                         .patterns = $3); }
    | reaches EXCEPT VIA patterns { $$ = $1; $$->via = $4; $$->span = @$; }
    | evidence patterns
        { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .reach = $1, .patterns = $2); }
    | DIRECT CALLS patterns
        { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .direct = true, .reach = SR_REACH_CALL,
                         .patterns = $3); }
    | USES NAME
        { $$ = CONDITION(.kind = SR_CONDITION_USES, .span = @$, .left = sr_operand_read_name(reader, @2)); }
    | PROGRAM USES NAME
        { $$ = CONDITION(.kind = SR_CONDITION_PROGRAM_USES, .span = @$,
                         .left = sr_operand_read_name(reader, @3)); }
    | ARG OPTION
        { $$ = CONDITION(.kind = SR_CONDITION_ARG, .span = @$,
                         .option = sr_operand_read_option(reader, @2)); }
    ;

/* A test of the link graph. `except via` can follow only this form, which has no `direct`. */
reaches
    : reach patterns
        { $$ = CONDITION(.kind = SR_CONDITION_REACHES, .span = @$, .reach = $1, .patterns = $2); }
    ;

reach
    : LINK    { $$ = SR_REACH_TARGET; }
    | LIBRARY { $$ = SR_REACH_LIBRARY; }
    | FLAG    { $$ = SR_REACH_FLAG; }
    ;

evidence
    : CALLS    { $$ = SR_REACH_CALL; }
    | DEFINES  { $$ = SR_REACH_DEFINITION; }
    | MENTIONS { $$ = SR_REACH_MENTION; }
    ;

/* A single "=" is reported, and then read as "==". */
comparison
    : EQUAL         { $$ = SR_EQUAL; }
    | UNEQUAL       { $$ = SR_UNEQUAL; }
    | LESS          { $$ = SR_LESS; }
    | LESS_EQUAL    { $$ = SR_LESS_EQUAL; }
    | GREATER       { $$ = SR_GREATER; }
    | GREATER_EQUAL { $$ = SR_GREATER_EQUAL; }
    | MATCHES       { $$ = SR_MATCHES; }
    | ASSIGN
        { $$ = SR_EQUAL;
          sr_fail_at(reader->diagnostics, @1, "write '==' to compare, or '=>' before the outputs"); }
    ;

/* The comparisons whose right side may be a list. */
list_comparison
    : LIKE  { $$ = SR_LIKE; }
    | IN    { $$ = SR_IN; }
    | UNDER { $$ = SR_UNDER; }
    ;

shared_name
    : SHARED { $$ = sr_operand_read_name(reader, @1); }
    ;

name
    : NAME   { $$ = sr_operand_read_name(reader, @1); }
    | BRACED { $$ = sr_operand_read_name(reader, @1); }
    ;

value
    : name
    | STRING { $$ = sr_operand_read_text(reader, @1); }
    | NUMBER { $$ = sr_operand_read_text(reader, @1); }
    ;

value_or_list
    : value
    | shared_name
    ;

values
    : value_or_list              { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | values COMMA value_or_list { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    ;

pattern
    : PATTERN { $$ = sr_operand_read_text(reader, @1); }
    | STRING  { $$ = sr_operand_read_text(reader, @1); }
    ;

patterns
    : pattern                 { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | OPEN pattern_list CLOSE { $$ = $2; }
    ;

pattern_list
    : pattern                    { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | pattern_list COMMA pattern { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    ;

/* After a mistake in one output, reading goes on at the next comma. */
outputs
    : output                     { $$ = (sr_outputs){0}; SR_PUSH(reader->arena, $$, $1); }
    | error COMMA output         { $$ = (sr_outputs){0}; SR_PUSH(reader->arena, $$, $3); }
    | outputs COMMA output       { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    | outputs error COMMA output { $$ = $1; SR_PUSH(reader->arena, $$, $4); }
    ;

output
    : strength OPTION
        { $$ = (sr_output){.kind = SR_OUTPUT_ARGUMENT, .span = @$, .strength = $1,
                           .option = sr_operand_read_option(reader, @2)}; }
    | strength DROP OPTION
        { $$ = (sr_output){.kind = SR_OUTPUT_DROP, .span = @$, .strength = $1,
                           .option = sr_operand_read_option(reader, @3)}; }
    | NAME
        { $$ = (sr_output){.kind = SR_OUTPUT_COMPONENT, .span = @$,
                           .text = sr_operand_read_text(reader, @1)}; }
    | STRING
        { $$ = (sr_output){.kind = SR_OUTPUT_COMPONENT, .span = @$,
                           .text = sr_operand_read_text(reader, @1)}; }
    | USES NAME
        { $$ = (sr_output){.kind = SR_OUTPUT_USES, .span = @$, .text = sr_operand_read_name(reader, @2)}; }
    | SKIP      { $$ = (sr_output){.kind = SR_OUTPUT_SKIP, .span = @$}; }
    | SKIP SOURCE { $$ = (sr_output){.kind = SR_OUTPUT_SKIP_SOURCE, .span = @$}; }
    | ALSO OPTION
        { $$ = (sr_output){.kind = SR_OUTPUT_ALSO, .span = @$, .strength = SR_PLAIN,
                           .option = sr_operand_read_option(reader, @2)}; }
    | FLAG STRING
        { $$ = (sr_output){.kind = SR_OUTPUT_FLAG, .span = @$, .strength = SR_PLAIN,
                           .text = sr_operand_read_text(reader, @2)}; }
    | strength SETENV NAME ASSIGN variable_value
        { $$ = (sr_output){.kind = SR_OUTPUT_SETENV, .span = @$, .strength = $1,
                           .variable = sr_node_lexeme(reader->arena, @3), .text = $5}; }
    | strength DROP SETENV NAME
        { $$ = (sr_output){.kind = SR_OUTPUT_DROP_SETENV, .span = @$, .strength = $1,
                           .variable = sr_node_lexeme(reader->arena, @4)}; }
    | strength AVOID STRING
        { $$ = (sr_output){.kind = SR_OUTPUT_AVOID, .span = @$, .strength = $1,
                           .text = sr_operand_read_text(reader, @3)}; }
    | severity STRING
        { $$ = (sr_output){.kind = SR_OUTPUT_MESSAGE, .span = @$, .severity = $1,
                           .text = sr_operand_read_text(reader, @2)}; }
    ;

variable_value
    : STRING { $$ = sr_operand_read_text(reader, @1); }
    | NUMBER { $$ = sr_operand_read_text(reader, @1); }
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

/* What a declaration is about: a variable or a component, a family of components, or an option. */
declared_name
    : NAME    { $$ = sr_node_lexeme(reader->arena, @1); }
    | PATTERN { $$ = sr_node_lexeme(reader->arena, @1); }
    | OPTION  { $$ = sr_node_lexeme(reader->arena, @1); }
    ;

attributes
    : %empty               { $$ = (sr_attributes){0}; }
    | attributes attribute { $$ = $1; SR_PUSH(reader->arena, $$, $2); }
    ;

attribute
    : NAME                      { $$ = (sr_attribute){.name = sr_node_lexeme(reader->arena, @1)}; }
    | NAME OPEN attribute_arguments CLOSE
        { $$ = (sr_attribute){.name = sr_node_lexeme(reader->arena, @1), .arguments = $3}; }
    ;

attribute_arguments
    : attribute_argument                           { $$ = (sr_operands){0}; SR_PUSH(reader->arena, $$, $1); }
    | attribute_arguments COMMA attribute_argument { $$ = $1; SR_PUSH(reader->arena, $$, $3); }
    ;

attribute_argument
    : pattern
    | shared_name
    | NAME   { $$ = sr_operand_read_text(reader, @1); }
    | NUMBER { $$ = sr_operand_read_text(reader, @1); }
    ;
