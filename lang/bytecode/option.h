/* The declared options of Score-P's instrumenter. Each is a key, and its settings are arguments. */
#ifndef SR_BYTECODE_OPTION_H
#define SR_BYTECODE_OPTION_H

#include "lang/bytecode/setting.h"
#include "lang/support/map.h"

typedef enum {
    SR_OPTION_SWITCH, /* --name or --noname. */
    SR_OPTION_BARE,   /* --name alone. */
    SR_OPTION_CHOICE, /* --name=value, once. */
    SR_OPTION_SET     /* --name=value, any number of times. */
} sr_option_kind;

/* One entry of `records(...)`: what Score-P records when it is given the option. */
typedef struct {
    const char *values; /* It is a glob of the values for which it does, or NULL for any but the `off` one. */
    const char *text;
} sr_record;

typedef struct {
    sr_key key; /* Its name has the dashes. It comes first, so that sr_option_of can find the option. */
    sr_option_kind kind;
    sr_strings values; /* The declared values. If there are none, any value will do. */
    SR_VECTOR(sr_record) records;
    sr_map value_set;    /* Its keys are the same values. */
    bool value_optional; /* `optional`: it is a choice or a switch that stands with or without a value. */
    bool value_is_path;  /* `path`: its values name files, whatever they look like. */
    bool on_by_default; /* `default_on`: Score-P acts as if the switch were given, unless it is turned off. */
    bool changes_code;  /* `changes_code`: code that is compiled with the switch does not link without it. */
    bool binds_shared;  /* `binds_shared`: a link must agree with the shared libraries under it. */
    bool is_link_only;  /* `link_only`: no argument of it changes what a compile makes. */
    /* `link_only(VALUE, ...)`: with these, a compile is as without the option. */
    sr_strings link_only_values;
    sr_strings flow_facts; /* `flows_down(FACT, ...)`. There are none if it does not flow down. */
    /* It flows down to the compiles with the fact of this index, which is the last of those that some rule
       says. It is the number of facts if there is no such fact. */
    uint32_t flow_fact;
} sr_option;

/* Returns the option that the key belongs to, or NULL if the key is NULL or of another kind. */
const sr_option *sr_option_of(const sr_key *key);

/* These return whether the option may have a value, and whether it must. */
bool sr_option_takes_value(const sr_option *option);
bool sr_option_needs_value(const sr_option *option);

/* Returns a message that says why the option does not take the value, or NULL if it does. */
const char *sr_option_refuses(sr_arena *arena, const sr_option *option, const char *value);

/* This is sr_option_refuses for any key. */
const char *sr_key_refuses(sr_arena *arena, const sr_key *key, const char *value);

/* Returns the argument that turns the option off, or NULL if there is none. */
const char *sr_option_off(sr_arena *arena, const sr_option *option);

#endif
