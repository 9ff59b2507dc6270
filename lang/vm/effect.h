/* The effects of a rule: what stands after its `=>`, in the form that the machine hands to its host. */
#ifndef SR_VM_EFFECT_H
#define SR_VM_EFFECT_H

#include "lang/bytecode/program.h"

typedef enum {
    SR_EFFECT_SETTING,   /* The rule votes for `setting` with `strength`. */
    SR_EFFECT_COMPONENT, /* The rule requires the component `text`. */
    SR_EFFECT_FACT,      /* The rule says `fact` of the target. */
    SR_EFFECT_AVOIDANCE, /* The rule avoids the installation for the reason `text`, with `strength`. */
    SR_EFFECT_MESSAGE    /* The rule gives the message `text` with `severity`. */
} sr_effect_kind;

/* One effect. Its kind says which members of the unions it has. */
typedef struct {
    sr_effect_kind kind;
    union {
        sr_strength strength;
        uint32_t fact; /* An index into the program's facts. */
        sr_severity severity;
    };
    union {
        const sr_setting *setting;
        const char *text;
    };
    const sr_span *place; /* Where it is written. No other output has the same pointer. */
} sr_effect;

typedef SR_VECTOR(sr_effect) sr_effects;

/* Returns whether the effect is of a kind that has `text`. */
static inline bool sr_effect_has_text(const sr_effect *effect) {
    return effect->kind == SR_EFFECT_COMPONENT || effect->kind == SR_EFFECT_AVOIDANCE ||
           effect->kind == SR_EFFECT_MESSAGE;
}

/* Returns the effect of the output instruction at `address`, as far as it is known without running.
   Its `text` is NULL, and so is the value of a computed setting. */
sr_effect sr_effect_of_instruction(const sr_program *program, uint32_t address);

/* Returns the effects that the rule has if it fires, likewise as far as they are known without running. */
sr_effects sr_effects_of_rule(sr_arena *arena, const sr_program *program, const sr_rule *rule);

#endif
