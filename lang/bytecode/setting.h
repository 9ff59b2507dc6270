/* What rules decide: settings, each of which is for one key.

   Ranking, conflicts, the flow to links and `explain` know only what stands here. So a new sort of thing to
   decide is a new sr_key_kind, with keys that the compiler makes and a place in the plan for the winners. */
#ifndef SR_BYTECODE_SETTING_H
#define SR_BYTECODE_SETTING_H

#include <stdint.h>

#include "lang/support/text.h"

/* The kind of a key says where its winning settings go. */
typedef enum {
    /* They are arguments of Score-P's instrumenter. The key belongs to an sr_option. */
    SR_KEY_OPTION,
    /* They are the values that `also` adds to a set option. Their ranks do not matter, and having a key of
       their own keeps them out of the competition for the option. */
    SR_KEY_ADDITION,
    /* It is a word for the end of the step's command. Each `flag` output has a key of its own, so flags never
       compete, and the order of their keys is that in which they are written, from the lowest layer up. */
    SR_KEY_FLAG,
    /* It is the value of an environment variable for the run. There is a key for each name after `setenv`. */
    SR_KEY_ENVIRONMENT
} sr_key_kind;

/* Something that rules compete to set. Each key exists once, so keys are compared by their address. */
typedef struct sr_key {
    sr_key_kind kind;
    uint32_t index;        /* Its position among the program's keys. */
    const char *name;      /* As rules write it, such as "--thread" or "setenv LANG". */
    const char *off_value; /* The value that asks for nothing, such as "none", or NULL. */
    bool holds_many;       /* Different values of one rank all stand. Otherwise they conflict. */
    bool has_variants;     /* The value "a:b" refines the value "a". */
    /* A set option's key and the key of its additions point to each other. Other keys have neither. */
    const struct sr_key *additions, *adds_to;
} sr_key;

/* The name of an SR_KEY_ENVIRONMENT is this, followed by that of its variable. */
#define SR_SETENV_PREFIX "setenv "

typedef enum {
    SR_FORM_ON,    /* --name. In a test, it also stands for any value but the key's `off_value`. */
    SR_FORM_OFF,   /* --noname. */
    SR_FORM_VALUE, /* --name=value. */
    SR_FORM_DROP   /* drop --name. It competes like the others, and leaves the key unset if it wins. */
} sr_form;

/* One way to set a key. */
typedef struct {
    const sr_key *key;
    sr_form form;
    const char *value; /* Only SR_FORM_VALUE has one. It is NULL where bytecode has yet to compute it. */
    const char *text;  /* The whole setting as it is written, such as "--thread=omp", without `also`. */
} sr_setting;

/* Makes a setting with its text. It keeps the pointer `value`. */
sr_setting sr_setting_make(sr_arena *arena, const sr_key *key, sr_form form, const char *value);

/* Returns the setting as an output of a rule: its text, after `also` if it is an addition. */
const char *sr_setting_describe(sr_arena *arena, const sr_setting *setting);

/* Whether its value is only known when its rule runs, as in `--opari="${target.name}"`. */
bool sr_setting_is_computed(const sr_setting *setting);

/* Whether it asks for something: it is no drop, no --noname and no `off_value`. Only such settings flow. */
bool sr_setting_is_need(const sr_setting *setting);

/* Whether `setting` is `wanted`, or a variant of it. */
bool sr_setting_satisfies(const sr_setting *setting, const sr_setting *wanted);

/* Whether two settings of one key can stand at the same rank without a conflict. */
bool sr_setting_agrees(const sr_setting *left, const sr_setting *right);

#endif
