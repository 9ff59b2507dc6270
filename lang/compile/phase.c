#include "lang/compile/phase.h"

sr_phase sr_phase_of(const sr_statement *rule, sr_late_tests late) {
    if (rule->adapts) {
        return SR_PHASE_ADAPT;
    }
    if (late.arg) {
        return SR_PHASE_REQUIRE;
    }
    return SR_PHASE_CHOOSE;
}

const char *sr_phase_refuses(sr_phase phase, sr_late_tests late, sr_output_kind kind) {
    bool is_fact = kind == SR_OUTPUT_USES || kind == SR_OUTPUT_SKIP || kind == SR_OUTPUT_SKIP_SOURCE;
    if (phase == SR_PHASE_ADAPT && (is_fact || kind == SR_OUTPUT_COMPONENT)) {
        return "an 'adapt' rule gives only arguments, 'drop', 'also', 'flag', 'setenv', 'avoid' and messages";
    }
    if (phase == SR_PHASE_REQUIRE && (is_fact || kind == SR_OUTPUT_ARGUMENT || kind == SR_OUTPUT_DROP)) {
        return "a rule that tests 'arg' runs after the arguments are chosen, so it gives only components, "
               "messages, 'also', 'flag', 'setenv' and 'avoid'; to respell an argument, start the rule with "
               "'adapt'";
    }
    if (is_fact && late.program_uses) {
        return "a rule that tests 'program uses' runs after the facts are known, so it cannot give one";
    }
    return NULL;
}
