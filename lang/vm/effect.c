#include "lang/vm/effect.h"

sr_effect sr_effect_of_instruction(const sr_program *program, uint32_t address) {
    sr_instruction instruction = program->code.items[address];
    sr_effect effect = {.place = &program->origins.items[address].span};
    if (instruction.opcode == SR_OP_GIVE || instruction.opcode == SR_OP_GIVE_VALUE) {
        const sr_weighted_setting *given = &program->settings.items[instruction.operand];
        effect.kind = SR_EFFECT_SETTING;
        effect.setting = &given->setting;
        effect.strength = given->strength;
    } else if (instruction.opcode == SR_OP_ESTABLISH) {
        effect.kind = SR_EFFECT_FACT;
        effect.fact = instruction.operand;
    } else if (instruction.opcode == SR_OP_AVOID) {
        effect.kind = SR_EFFECT_AVOIDANCE;
        effect.strength = (sr_strength)instruction.operand;
    } else if (instruction.opcode == SR_OP_SAY) {
        effect.kind = SR_EFFECT_MESSAGE;
        effect.severity = (sr_severity)instruction.operand;
    } else {
        effect.kind = SR_EFFECT_COMPONENT;
    }
    return effect;
}

sr_effects sr_effects_of_rule(sr_arena *arena, const sr_program *program, const sr_rule *rule) {
    sr_effects effects = {0};
    for (uint32_t address = rule->routine.start; address < rule->routine.end; address++) {
        if (sr_opcode_describe(program->code.items[address].opcode)->role == SR_ROLE_OUTPUT) {
            SR_PUSH(arena, effects, sr_effect_of_instruction(program, address));
        }
    }
    return effects;
}
