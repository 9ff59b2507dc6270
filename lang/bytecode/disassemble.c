#include "lang/bytecode/disassemble.h"

/* A rule or a `let` that is to be listed. */
typedef struct {
    const char *title;
    sr_span span;
    sr_routine routine;
} listing;

/* Returns an instruction's operand as a person would read it, or NULL if it takes none. */
static const char *operand_text(sr_arena *arena, const sr_program *program, sr_instruction instruction) {
    static const char *const strengths[] = {[SR_WEAK] = "weak ", [SR_PLAIN] = "", [SR_FORCE] = "force "};
    static const char *const strength_names[] = {[SR_WEAK] = "weak", [SR_PLAIN] = NULL, [SR_FORCE] = "force"};
    uint32_t index = instruction.operand;
    switch (sr_opcode_describe(instruction.opcode)->takes) {
    case SR_TAKES_TEXT:
        if (instruction.opcode == SR_OP_TEXT) {
            return sr_text_format(arena, "\"%s\"", program->texts.items[index].written);
        }
        return program->texts.items[index].written;
    case SR_TAKES_BUILTIN: return sr_builtin_name((sr_builtin)index);
    case SR_TAKES_QUERY: return program->queries.items[index].text;
    case SR_TAKES_FACT: return program->facts.items[index];
    case SR_TAKES_SETTING:
        return sr_text_format(arena, "%s%s", strengths[program->settings.items[index].strength],
                              sr_setting_describe(arena, &program->settings.items[index].setting));
    case SR_TAKES_LET: return program->lets.items[index].name;
    case SR_TAKES_ADDRESS: return sr_text_format(arena, "%04u", index);
    case SR_TAKES_STRENGTH: return strength_names[index];
    case SR_TAKES_SEVERITY: return sr_severity_name((sr_severity)index);
    case SR_TAKES_NOTHING: break;
    }
    return NULL;
}

static void write_instruction(sr_buffer *out, const sr_program *program, uint32_t address) {
    sr_instruction instruction = program->code.items[address];
    const char *name = sr_opcode_describe(instruction.opcode)->name;
    const char *operand = operand_text(out->arena, program, instruction);
    const sr_list_entry *entry = program->origins.items[address].entry;
    if (operand) {
        sr_buffer_print(out, "          %04u  %-15s%s\n", address, name, operand);
    } else if (entry && entry->list && sr_opcode_describe(instruction.opcode)->role == SR_ROLE_TEST) {
        sr_buffer_print(out, "          %04u  %-15s# of %s (%s)\n", address, name, entry->list,
                        sr_span_place(out->arena, entry->span));
    } else {
        sr_buffer_print(out, "          %04u  %s\n", address, name);
    }
}

/* Writes a routine's instructions. Each line of its source comes before the first instruction that stems from
   it. */
static void write_listing(sr_buffer *out, const sr_program *program, const listing *entry) {
    sr_buffer_print(out, "%s  %s\n", sr_span_place(out->arena, entry->span), entry->title);
    size_t next_line = sr_span_line(entry->span);
    for (uint32_t address = entry->routine.start; address < entry->routine.end; address++) {
        const sr_origin *origin = &program->origins.items[address];
        /* The entry of a named list is written elsewhere, so its lines are not this routine's. */
        bool is_elsewhere = origin->span.source != entry->span.source ||
                            origin->span.offset >= entry->span.offset + entry->span.length;
        for (; !is_elsewhere && next_line <= sr_span_line(origin->span); next_line++) {
            sr_span whole_line = sr_source_line(entry->span.source, next_line);
            sr_buffer_print(out, "%5zu | %s\n", next_line, sr_span_text(out->arena, whole_line));
        }
        write_instruction(out, program, address);
    }
    sr_buffer_add_char(out, '\n');
}

static int compare_listings(const void *left, const void *right) {
    uint32_t left_offset = ((const listing *)left)->span.offset;
    uint32_t right_offset = ((const listing *)right)->span.offset;
    if (left_offset < right_offset) {
        return -1;
    }
    if (left_offset > right_offset) {
        return 1;
    }
    return 0;
}

static const char *rule_title(sr_arena *arena, const sr_rule *rule) {
    static const char *const phases[] = {
        [SR_PHASE_CHOOSE] = "rule", [SR_PHASE_REQUIRE] = "arg rule", [SR_PHASE_ADAPT] = "adapt rule"};
    if (!rule->id) {
        return phases[rule->phase];
    }
    return sr_text_format(arena, "%s %s", phases[rule->phase], rule->written_id);
}

void sr_disassemble(sr_buffer *out, const sr_program *program, const sr_source *source) {
    SR_VECTOR(listing) listings = {0};
    SR_EACH(let, program->lets) {
        if (let->span.source == source) {
            SR_PUSH(out->arena, listings,
                    (listing){sr_text_format(out->arena, "let %s", let->name), let->span, let->routine});
        }
    }
    SR_EACH(rule, program->rules) {
        bool shares_code = rule != program->rules.items && rule->routine.start == rule[-1].routine.start;
        if (rule->span.source == source && !shares_code) {
            const char *title = rule_title(out->arena, rule);
            SR_PUSH(out->arena, listings, (listing){title, rule->span, rule->routine});
        }
    }
    SR_SORT(listings, compare_listings);
    SR_EACH(entry, listings) {
        write_listing(out, program, entry);
    }
}
