/* The declared options of Score-P's instrumenter. Each is a key, and its settings are arguments. */
#ifndef SR_BYTECODE_OPTION_H
#define SR_BYTECODE_OPTION_H

#include "lang/base/map.h"
#include "lang/bytecode/setting.h"

typedef enum {
    SR_OPTION_SWITCH, /* --name or --noname. */
    SR_OPTION_BARE,   /* --name alone. */
    SR_OPTION_CHOICE, /* --name=value, once. */
    SR_OPTION_SET     /* --name=value, any number of times. */
} sr_option_kind;

typedef struct {
    sr_key key; /* Its name has the dashes. It comes first, so that sr_option_of can find the option. */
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

/* Returns the option that the key belongs to, or NULL if the key is NULL or of another kind. */
const sr_option *sr_option_of(const sr_key *key);

/* NULL if the option takes the value, and otherwise a message. */
const char *sr_option_refuses(sr_arena *arena, const sr_option *option, const char *value);

/* The same for any key. Only an option can refuse a value. */
const char *sr_key_refuses(sr_arena *arena, const sr_key *key, const char *value);

/* The argument that turns the option off, or NULL if there is none. */
const char *sr_option_off(sr_arena *arena, const sr_option *option);

#endif
