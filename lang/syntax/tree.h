/* The syntax tree of a rules file. It keeps every token and comment, so that it can be written out again. */
#ifndef SR_SYNTAX_TREE_H
#define SR_SYNTAX_TREE_H

#include "lang/domain/terms.h"
#include "lang/support/diagnostics.h"

typedef struct {
    int kind; /* A TOKEN_ constant of parser.h. */
    sr_span span;
} sr_token;

typedef SR_VECTOR(sr_token) sr_tokens;

/* A piece of text together with the place where it was written. */
typedef struct {
    const char *text;
    sr_span span;
} sr_lexeme;

/* One part of an operand. It is the name of a value, or else literal text with its escapes undone. The span
   of a literal piece is that of its whole operand. */
typedef struct {
    bool is_name;
    sr_lexeme word;
} sr_piece;

typedef enum {
    SR_OPERAND_NAME,   /* NAME or @name: one piece. */
    SR_OPERAND_BRACED, /* ${NAME}: one piece. */
    SR_OPERAND_TEXT    /* A string, number or pattern: one piece or more. */
} sr_operand_kind;

/* Something that stands for a text when the rule runs. That text is its pieces, one after the other. */
typedef struct {
    sr_operand_kind kind;
    sr_span span;
    SR_VECTOR(sr_piece) pieces; /* There is at least one. */
    const char *list;           /* The name of the list that it is an entry of, or NULL. */
} sr_operand;

typedef SR_VECTOR(sr_operand *) sr_operands;

/* An option as a rule writes it: --name or --name=value. */
typedef struct {
    sr_span span;
    const char *name;  /* It includes the dashes. */
    sr_operand *value; /* It is NULL if there is no "=". */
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
    SR_IN,
    SR_UNDER
} sr_comparison;

/* Beside each kind stand its syntax and the fields of sr_condition that it uses. A condition without children
   is called a test. */
typedef enum {
    SR_CONDITION_ALWAYS,       /* `always` */
    SR_CONDITION_NOT,          /* `not A` has one of `children`. */
    SR_CONDITION_AND,          /* `A and B` has two or more `children`. */
    SR_CONDITION_OR,           /* `A or B` has two or more `children`. */
    SR_CONDITION_ANY_LANGUAGE, /* `any lang (A)` has one of `children`. */
    SR_CONDITION_TRUE,         /* A value or a `let` name that stands alone is in `left`. */
    SR_CONDITION_DEFINED,      /* `defined NAME` has the name in `left`. */
    SR_CONDITION_COMPARE,      /* `A == B` and its like have `left`, `comparison` and `right`. */
    /* `A like (B, C)` and its like have `left`, `comparison` and `patterns`. The compiler's first pass
       rewrites them (see lang/compile/lists.h), so the others never meet this kind. */
    SR_CONDITION_COMPARE_ANY,
    SR_CONDITION_REACHES, /* `link`, `calls` and their like have `reach`, `direct`, `patterns` and `via`. */
    SR_CONDITION_USES,    /* `uses FACT` has the fact in `left`. */
    SR_CONDITION_PROGRAM_USES, /* `program uses FACT` has the fact in `left`. */
    SR_CONDITION_ARG           /* `arg --option` has `option`. */
} sr_condition_kind;

/* A condition or a part of one. The fields that its kind does not use are zero. */
typedef struct sr_condition {
    sr_condition_kind kind;
    sr_comparison comparison;
    sr_reach reach;
    bool direct;
    /* For a comparison with one entry of a list, this is the entry's position from 1. Otherwise it is 0. */
    uint32_t entry_number;
    sr_span span;
    SR_VECTOR(struct sr_condition *) children;
    sr_operand *left, *right;
    sr_operands patterns;
    sr_operands via; /* The patterns after `except via`. */
    sr_option_use *option;
} sr_condition;

/* Beside each kind stand its syntax and the fields of sr_output that it uses. */
typedef enum {
    SR_OUTPUT_ARGUMENT,    /* `--option` has `option` and `strength`. */
    SR_OUTPUT_DROP,        /* `drop --option` has `option` and `strength`. */
    SR_OUTPUT_ALSO,        /* `also --option` has `option`. */
    SR_OUTPUT_FLAG,        /* `flag "TEXT"` has `text`. */
    SR_OUTPUT_SETENV,      /* `setenv NAME="VALUE"` has `variable`, the value in `text`, and `strength`. */
    SR_OUTPUT_DROP_SETENV, /* `drop setenv NAME` has `variable` and `strength`. */
    SR_OUTPUT_COMPONENT,   /* A required component has its name in `text`. */
    SR_OUTPUT_USES,        /* `uses FACT` has the fact in `text`. */
    SR_OUTPUT_SKIP,        /* `skip` */
    SR_OUTPUT_SKIP_SOURCE, /* `skip source` */
    SR_OUTPUT_AVOID,       /* `avoid "REASON"` has `text` and `strength`. */
    SR_OUTPUT_MESSAGE      /* `note`, `warn` and `error` have `severity` and `text`. */
} sr_output_kind;

/* One of the things after a rule's "=>". The fields that its kind does not use are zero. */
typedef struct {
    sr_output_kind kind;
    sr_strength strength;
    sr_severity severity;
    sr_span span;
    sr_option_use *option;
    sr_operand *text;
    sr_lexeme variable;
} sr_output;

typedef SR_VECTOR(sr_output) sr_outputs;

/* `name` or `name(argument, ...)` in a declaration. */
typedef struct {
    sr_lexeme name;
    sr_operands arguments;
} sr_attribute;

typedef SR_VECTOR(sr_attribute) sr_attributes;

/* Beside each kind stand the fields of sr_statement that it uses. */
typedef enum {
    SR_STATEMENT_RULE,    /* It has `adapts`, `condition` and `outputs`. Its `name` is its id, or is zero. */
    SR_STATEMENT_LET,     /* It has `name` and `condition`. */
    SR_STATEMENT_LIST,    /* It has `name` and `extends`, and its entries in `patterns`. */
    SR_STATEMENT_DISABLE, /* It has `patterns`. */
    /* It has `category`, `name` and `attributes`. An installation has no name, but a glob in `patterns`. */
    SR_STATEMENT_DECLARE
} sr_statement_kind;

typedef struct {
    sr_statement_kind kind;
    bool adapts;  /* The rule starts with `adapt`. */
    bool extends; /* The list has "+=" instead of "=". */
    sr_span span;
    sr_lexeme category; /* The word after `declare`, such as "option". */
    sr_lexeme name;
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

/* These say whether a comparison is == or !=, and whether it is one of the four that order versions. */
bool sr_comparison_is_equality(sr_comparison comparison);
bool sr_comparison_is_ordering(sr_comparison comparison);

/* Returns the operand's text if that is known without running the rule, and otherwise NULL. */
const char *sr_operand_literal(const sr_operand *operand);

/* Returns the name of an operand that is NAME or ${NAME}, and NULL for any other. */
const char *sr_operand_name(const sr_operand *operand);

/* Returns "@name" if that is all of the operand, without quotes, and otherwise NULL. The lexer reads such a
   word as a name in most places, but as a pattern where one may stand. */
const char *sr_operand_shared_name(const sr_operand *operand);

/* sr_condition_visit calls `visit` for each test in the condition, from left to right, and passes `context`
   on. It does not follow `let` names. The condition may be NULL. */
typedef void sr_test_visitor(void *context, const sr_condition *test);
void sr_condition_visit(const sr_condition *condition, sr_test_visitor *visit, void *context);

#endif
