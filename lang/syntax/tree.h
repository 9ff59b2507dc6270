/* The syntax tree of a rules file. It keeps every token and comment, so that it can be written out again. */
#ifndef SR_SYNTAX_TREE_H
#define SR_SYNTAX_TREE_H

#include "lang/base/diagnostics.h"
#include "lang/base/terms.h"

typedef struct {
    int kind; /* A TOKEN_ constant of parser.h. */
    sr_span span;
} sr_token;

typedef SR_VECTOR(sr_token) sr_tokens;

typedef struct {
    const char *text;
    sr_span span;
} sr_word;

/* Literal text with its escapes undone, or the name of a value. */
typedef struct {
    bool is_name;
    sr_word word;
} sr_piece;

typedef enum {
    SR_OPERAND_NAME,   /* NAME: one piece. */
    SR_OPERAND_BRACED, /* ${NAME}: one piece. */
    SR_OPERAND_TEXT    /* A string, number or pattern: one piece or more. */
} sr_operand_kind;

typedef struct {
    sr_operand_kind kind;
    sr_span span;
    SR_VECTOR(sr_piece) pieces;
} sr_operand;

typedef SR_VECTOR(sr_operand *) sr_operands;

/* --name or --name=value. */
typedef struct {
    sr_span span;
    const char *name;  /* With its dashes. */
    sr_operand *value; /* NULL without "=". */
} sr_option_use;

typedef enum {
    SR_EQUAL,
    SR_UNEQUAL,
    SR_LESS,
    SR_LESS_EQUAL,
    SR_GREATER,
    SR_GREATER_EQUAL,
    SR_LIKE,
    SR_MATCHES,
    SR_IN
} sr_comparison;

typedef enum {
    SR_CONDITION_ALWAYS,
    SR_CONDITION_NOT,          /* children: one. */
    SR_CONDITION_AND,          /* children: two or more. */
    SR_CONDITION_OR,           /* children: two or more. */
    SR_CONDITION_TRUE,         /* left: a value, or a `let` name. */
    SR_CONDITION_DEFINED,      /* left. */
    SR_CONDITION_COMPARE,      /* left, comparison, right. */
    SR_CONDITION_REACHES,      /* reach, direct, patterns, via. */
    SR_CONDITION_USES,         /* left: the fact. */
    SR_CONDITION_PROGRAM_USES, /* left: the fact. */
    SR_CONDITION_ARG           /* option. */
} sr_condition_kind;

typedef struct sr_condition {
    sr_condition_kind kind;
    sr_comparison comparison;
    sr_reach reach;
    bool direct;
    sr_span span;
    SR_VECTOR(struct sr_condition *) children;
    sr_operand *left, *right;
    sr_operands patterns, via;
    sr_option_use *option;
} sr_condition;

typedef enum {
    SR_OUTPUT_ARGUMENT,  /* option, strength. */
    SR_OUTPUT_DROP,      /* option, strength. */
    SR_OUTPUT_COMPONENT, /* text. */
    SR_OUTPUT_USES,      /* text: the fact. */
    SR_OUTPUT_SKIP,
    SR_OUTPUT_MESSAGE /* text, severity. */
} sr_output_kind;

typedef struct {
    sr_output_kind kind;
    sr_strength strength;
    sr_severity severity;
    sr_span span;
    sr_option_use *option;
    sr_operand *text;
} sr_output;

typedef SR_VECTOR(sr_output) sr_outputs;

/* `name` or `name(argument, ...)` in a declaration. */
typedef struct {
    sr_word name;
    sr_operands arguments;
} sr_attribute;

typedef SR_VECTOR(sr_attribute) sr_attributes;

typedef enum {
    SR_STATEMENT_RULE,    /* name (its text may be NULL), adapts, condition, outputs. */
    SR_STATEMENT_LET,     /* name, condition. */
    SR_STATEMENT_DISABLE, /* patterns. */
    SR_STATEMENT_DECLARE  /* category, name, attributes. */
} sr_statement_kind;

typedef struct {
    sr_statement_kind kind;
    bool adapts;
    sr_span span;
    sr_word category, name;
    sr_condition *condition; /* NULL after a syntax error in it, so that the rest can still be checked. */
    sr_outputs outputs;
    sr_operands patterns;
    sr_attributes attributes;
} sr_statement;

typedef struct {
    const sr_source *source;
    sr_tokens tokens; /* With comments and line ends. */
    SR_VECTOR(sr_statement) statements;
} sr_syntax_tree;

/* Reports every syntax error, and returns what could be understood, in the arena of `diagnostics`. */
sr_syntax_tree *sr_syntax_parse(const sr_source *source, sr_diagnostics *diagnostics);

/* The text of an operand that holds no value, or NULL. */
const char *sr_operand_literal(const sr_operand *operand);

/* The name in NAME or ${NAME}, or NULL for a text. */
const char *sr_operand_name(const sr_operand *operand);

/* Calls `visit` for each condition without children below `condition`, which may be NULL, in order. */
typedef void sr_test_visitor(void *context, const sr_condition *test);
void sr_condition_visit(const sr_condition *condition, sr_test_visitor *visit, void *context);

#endif
