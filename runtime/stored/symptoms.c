/* One key lists the names, and each symptom has keys such as "symptom/NAME/advice". */
#include "runtime/stored/symptoms.h"

#include <stdlib.h>

static const char names_key[] = "about/symptoms";

static const char *key_of(sr_arena *arena, const char *name, const char *part) {
    return sr_text_format(arena, "symptom/%s/%s", name, part);
}

void sr_stored_symptoms_add(sr_table_draft *plan, sr_symptoms symptoms) {
    sr_arena *arena = plan->arena;
    sr_strings names = {0};
    SR_EACH(symptom, symptoms) {
        const char *name = symptom->name;
        SR_PUSH(arena, names, name);
        sr_table_add_word(plan, key_of(arena, name, "advice"), symptom->advice);
        sr_table_add_word(plan, key_of(arena, name, "states"),
                          sr_text_format(arena, "%d", (int)symptom->states));
        sr_table_add(plan, key_of(arena, name, "outputs"), symptom->outputs);
        sr_table_add(plan, key_of(arena, name, "arguments"), symptom->arguments);
        sr_table_add(plan, key_of(arena, name, "differences"), symptom->differences);
    }
    sr_table_add(plan, names_key, names);
}

sr_symptoms sr_stored_symptoms_read(sr_arena *arena, sr_table plan) {
    sr_symptoms symptoms = {0};
    sr_strings names = sr_table_words(arena, plan, names_key);
    SR_EACH(name, names) {
        const char *advice = sr_table_word(arena, plan, key_of(arena, *name, "advice"));
        const char *states = sr_table_word(arena, plan, key_of(arena, *name, "states"));
        if (!advice || !states) {
            continue;
        }
        sr_symptom symptom = {.name = *name,
                              .states = (sr_states)strtoul(states, NULL, 10),
                              .outputs = sr_table_words(arena, plan, key_of(arena, *name, "outputs")),
                              .arguments = sr_table_words(arena, plan, key_of(arena, *name, "arguments")),
                              .differences = sr_table_words(arena, plan, key_of(arena, *name, "differences")),
                              .advice = advice};
        SR_PUSH(arena, symptoms, symptom);
    }
    return symptoms;
}
