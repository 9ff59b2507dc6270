#include "lang/domain/symptom.h"

sr_states sr_state_parse(sr_arena *arena, const char *name) {
    sr_strings names = sr_text_split(arena, SR_STATE_NAMES, ", ");
    for (size_t i = 0; i < names.count; i++) {
        if (sr_text_equal(names.items[i], name)) {
            return (sr_states)(1U << i);
        }
    }
    return 0;
}

sr_symptom *sr_symptoms_enter(sr_arena *arena, sr_symptoms *symptoms, const char *name) {
    SR_EACH(symptom, *symptoms) {
        if (sr_text_equal(symptom->name, name)) {
            return symptom;
        }
    }
    SR_PUSH(arena, *symptoms, (sr_symptom){.name = name});
    return &symptoms->items[symptoms->count - 1];
}

sr_strings sr_symptoms_outputs(sr_arena *arena, sr_symptoms symptoms) {
    sr_strings texts = {0};
    SR_EACH(symptom, symptoms) {
        sr_strings_append(arena, &texts, symptom->outputs);
    }
    sr_strings_sort_unique(&texts);
    return texts;
}

bool sr_symptom_fits_arguments(const sr_symptom *symptom, sr_strings arguments) {
    SR_EACH(argument, arguments) {
        if (sr_text_like_any(*argument, symptom->arguments)) {
            return true;
        }
    }
    return symptom->arguments.count == 0;
}

static bool fits_circumstances(const sr_symptom *symptom, const sr_observation *observation) {
    sr_states in_build = SR_STATE_COMPILING | SR_STATE_LINKING;
    bool same_kind = (symptom->states & in_build) == (observation->states & in_build);
    bool has_states = (symptom->states & observation->states) == symptom->states;
    return same_kind && has_states && symptom->differences.count == 0 &&
           sr_symptom_fits_arguments(symptom, observation->arguments);
}

static bool was_written(const sr_symptom *symptom, const sr_observation *observation) {
    SR_EACH(text, symptom->outputs) {
        if (sr_strings_have(observation->outputs, *text)) {
            return true;
        }
    }
    return false;
}

sr_symptoms sr_symptoms_find(sr_arena *arena, sr_symptoms symptoms, const sr_observation *observation) {
    sr_symptoms certain = {0};
    sr_symptoms guessed = {0};
    SR_EACH(symptom, symptoms) {
        if (!fits_circumstances(symptom, observation)) {
            continue;
        }
        if (symptom->outputs.count == 0) {
            SR_PUSH(arena, guessed, *symptom);
        } else if (was_written(symptom, observation)) {
            SR_PUSH(arena, certain, *symptom);
        }
    }
    if (certain.count > 0 || observation->has_result) {
        return certain;
    }
    return guessed;
}

const char *sr_symptom_advice(sr_arena *arena, const sr_symptom *symptom, const char *quoted_build) {
    return sr_text_replace(arena, symptom->advice, " BUILD", sr_text_format(arena, " %s", quoted_build));
}
