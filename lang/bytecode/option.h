/* Declared options, and the arguments that can be made of them. */
#ifndef SR_BYTECODE_OPTION_H
#define SR_BYTECODE_OPTION_H

#include <stdint.h>

#include "lang/base/map.h"

typedef enum {
    SR_OPTION_SWITCH, /* --name or --noname. */
    SR_OPTION_BARE,   /* --name alone. */
    SR_OPTION_CHOICE, /* --name=value, once. */
    SR_OPTION_SET     /* --name=value, any number of times. */
} sr_option_kind;

typedef struct {
    const char *name; /* With its dashes. */
    uint32_t index;   /* Among the program's options. */
    sr_option_kind kind;
    sr_strings values;   /* Empty if any value will do. "a:b" is a variant of "a". */
    sr_map value_set;    /* The same values, as keys. */
    bool value_optional; /* A choice that may also stand alone. */
    bool value_is_path;  /* Its values name files, whatever they look like. */
    bool on_by_default;
    bool changes_code;
    bool binds_shared;     /* A link must agree with the shared libraries under it. */
    const char *flows_for; /* The `uses` name of the compiles that it flows down to, or NULL. */
} sr_option;

typedef enum {
    SR_FORM_ON,    /* --name. In a test, also any value but "none". */
    SR_FORM_OFF,   /* --noname. */
    SR_FORM_VALUE, /* --name=value. */
    SR_FORM_DROP
} sr_form;

typedef struct {
    const sr_option *option;
    sr_form form;
    const char *value; /* For SR_FORM_VALUE. NULL in bytecode that computes it. */
    const char *text;  /* As it is written. */
} sr_argument;

sr_argument sr_argument_make(sr_arena *arena, const sr_option *option, sr_form form, const char *value);

/* Whether it asks for something: it is no drop, no --noname and no "=none". Only such arguments flow. */
bool sr_argument_is_need(const sr_argument *argument);

/* Whether `argument` is `wanted`, or a variant of it. */
bool sr_argument_satisfies(const sr_argument *argument, const sr_argument *wanted);

/* Whether two arguments of one option can stand at the same rank without a conflict. */
bool sr_argument_agrees(const sr_argument *left, const sr_argument *right);

/* NULL if the option takes the value, and otherwise a message. */
const char *sr_option_refuses(sr_arena *arena, const sr_option *option, const char *value);

/* The argument that turns the option off, or NULL if there is none. */
const char *sr_option_off(sr_arena *arena, const sr_option *option);

#endif
