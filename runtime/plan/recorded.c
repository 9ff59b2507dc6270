#include "runtime/plan/recorded.h"

/* Returns the step's setting of the option, or NULL. An argument that an `adapt` rule drops still counts,
   since that is how a release is spared what it does unasked. */
static const sr_setting *setting_of(const sr_step_state *step, const sr_option *option) {
    const sr_vote *vote = sr_votes_for_key(step->adapted, &option->key);
    if (!vote || vote->setting->form == SR_FORM_DROP) {
        vote = sr_votes_for_key(step->chosen, &option->key);
    }
    if (!vote || vote->setting->form == SR_FORM_DROP) {
        return NULL;
    }
    return vote->setting;
}

static bool step_records(const sr_step_state *step, const sr_option *option, const sr_record *record) {
    const sr_setting *setting = setting_of(step, option);
    if (!setting) {
        return option->on_by_default;
    }
    if (record->values) {
        return setting->value && sr_text_like(setting->value, record->values);
    }
    return sr_setting_is_need(setting);
}

static bool has_link(const sr_evaluation *evaluation) {
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && step->is_instrumented) {
            return true;
        }
    }
    return false;
}

static bool any_step_records(const sr_evaluation *evaluation, bool at_links, const sr_option *option,
                             const sr_record *record) {
    SR_EACH(step, evaluation->steps) {
        if (step->is_instrumented && step->is_link == at_links && step_records(step, option, record)) {
            return true;
        }
    }
    return false;
}

sr_strings sr_recorded_list(const sr_evaluation *evaluation) {
    bool at_links = has_link(evaluation);
    sr_strings texts = {0};
    SR_EACH(option, evaluation->view->program->options) {
        SR_EACH(record, (*option)->records) {
            if (!sr_strings_have(texts, record->text) &&
                any_step_records(evaluation, at_links, *option, record)) {
                SR_PUSH(evaluation->arena, texts, record->text);
            }
        }
    }
    return texts;
}
