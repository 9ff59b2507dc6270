/* Code generation.
   A condition leaves its result in the flag, and `and` and `or` jump past what is decided. */
#include <string.h>

#include "lang/compile/compiler.h"

typedef struct {
    sr_compilation *compilation;
    sr_arena *arena;
    sr_program *program;
    const sr_unit *unit;
    sr_map texts, queries; /* Their entries stand in the order of the program's tables. */
    sr_origin origin;      /* Of the instructions being written. */
} emitter;

static uint32_t emit(emitter *state, sr_opcode opcode, uint32_t operand) {
    SR_PUSH(state->arena, state->program->code, (sr_instruction){opcode, operand});
    SR_PUSH(state->arena, state->program->origins, state->origin);
    return (uint32_t)state->program->code.count - 1;
}

/* The position of `key` among the keys so far. It equals the table's length if the key is new. */
static uint32_t position(emitter *state, sr_map *keys, const char *key) {
    const sr_map_entry *entry = sr_map_enter(state->arena, keys, key);
    return (uint32_t)(entry - keys->entries.items);
}

static void emit_text(emitter *state, sr_opcode opcode, const char *text, bool expand) {
    uint32_t index = position(state, &state->texts, sr_text_format(state->arena, "%d%s", expand, text));
    if (index == state->program->texts.count) {
        SR_PUSH(state->arena, state->program->texts, sr_constant_make(state->arena, text, expand));
    }
    emit(state, opcode, index);
}

static uint32_t fact_index(emitter *state, const char *name) {
    uint32_t index = position(state, &state->program->fact_set, name);
    if (index == state->program->facts.count) {
        SR_PUSH(state->arena, state->program->facts, name);
    }
    return index;
}

static void emit_name(emitter *state, const char *name, sr_opcode variable_opcode) {
    const char *variable = sr_check_variable(name);
    if (variable) {
        emit_text(state, variable_opcode, variable, true);
    } else if (sr_text_starts(name, "env.")) {
        emit_text(state, SR_OP_ENVIRONMENT, name, true);
    } else if (strcmp(name, "rules.dir") == 0) {
        emit_text(state, SR_OP_TEXT, state->unit->file->directory, false);
    } else {
        emit(state, SR_OP_BUILTIN, sr_builtin_find(name));
    }
}

/* `is_name` says that `<lang>` counts in the literal pieces too, as it does in a component. */
static void emit_value(emitter *state, const sr_operand *operand, bool is_name) {
    /* A string is never unset, even if it holds nothing but an unset value. */
    bool started =
        operand->kind == SR_OPERAND_TEXT && operand->pieces.count == 1 && operand->pieces.items[0].is_name;
    if (started) {
        emit_text(state, SR_OP_TEXT, "", false);
    }
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            emit_name(state, piece->word.text, SR_OP_VARIABLE);
        } else {
            emit_text(state, SR_OP_TEXT, piece->word.text, is_name);
        }
        if (started) {
            emit(state, SR_OP_APPEND, 0);
        }
        started = true;
    }
}

static void emit_comparison(emitter *state, const sr_condition *test) {
    static const sr_opcode opcodes[] = {[SR_EQUAL] = SR_OP_EQUAL,
                                        [SR_UNEQUAL] = SR_OP_UNEQUAL,
                                        [SR_LESS] = SR_OP_LESS,
                                        [SR_LESS_EQUAL] = SR_OP_LESS_EQUAL,
                                        [SR_GREATER] = SR_OP_GREATER,
                                        [SR_GREATER_EQUAL] = SR_OP_GREATER_EQUAL,
                                        [SR_LIKE] = SR_OP_LIKE,
                                        [SR_MATCHES] = SR_OP_MATCHES,
                                        [SR_IN] = SR_OP_IN};
    const sr_operand *const sides[] = {test->left, test->right};
    for (size_t i = 0; i < SR_COUNT(sides); i++) {
        if (sides[i] == sr_check_unquoted(test) && !state->unit->file->shipped) {
            state->origin.span = sides[i]->span;
            emit_name(state, sr_operand_name(sides[i]), SR_OP_BARE_VARIABLE);
            state->origin.span = test->span;
        } else {
            emit_value(state, sides[i], false);
        }
    }
    emit(state, opcodes[test->comparison], 0);
}

/* Also writes the patterns to `text`, which then tells queries apart. */
static sr_constants make_patterns(emitter *state, sr_operands operands, sr_query *query, sr_buffer *text) {
    sr_constants patterns = {0};
    SR_EACH(operand, operands) {
        sr_buffer glob = {.arena = state->arena};
        SR_EACH(piece, (*operand)->pieces) {
            sr_buffer_add(&glob, piece->is_name ? "<lang>" : piece->word.text);
        }
        query->varies |= strstr(sr_buffer_text(&glob), "<lang>") != NULL;
        SR_PUSH(state->arena, patterns, sr_constant_make(state->arena, sr_buffer_text(&glob), true));
        sr_buffer_print(text, "%s %s", operand == operands.items ? "" : ",",
                        sr_span_text(state->arena, (*operand)->span));
    }
    return patterns;
}

static void emit_query(emitter *state, const sr_condition *test) {
    static const char *const verbs[] = {
        [SR_REACH_TARGET] = "link", [SR_REACH_LIBRARY] = "library", [SR_REACH_FLAG] = "flag"};
    sr_query query = {.reach = test->reach, .direct = test->direct, .shipped = state->unit->file->shipped};
    sr_buffer text = {.arena = state->arena};
    sr_buffer_print(&text, "%s%s", test->direct ? "direct " : "", verbs[test->reach]);
    query.patterns = make_patterns(state, test->patterns, &query, &text);
    sr_buffer_add(&text, test->via.count ? " except via" : "");
    query.via = make_patterns(state, test->via, &query, &text);
    query.text = sr_buffer_text(&text);
    uint32_t index = position(state, &state->queries, query.text);
    if (index == state->program->queries.count) {
        SR_PUSH(state->arena, state->program->queries, query);
    }
    emit(state, SR_OP_REACHES, index);
}

/* `computed` is the opcode for an option whose value is only known at run time. */
static void emit_argument(emitter *state, const sr_output *use, sr_opcode fixed, sr_opcode computed) {
    sr_setting argument = sr_check_argument(state->compilation, use->option, use->kind == SR_OUTPUT_DROP);
    bool is_computed = sr_setting_is_computed(&argument);
    if (is_computed) {
        emit_value(state, use->option->value, false);
    }
    SR_PUSH(state->arena, state->program->settings, (sr_weighted_setting){argument, use->strength});
    emit(state, is_computed ? computed : fixed, (uint32_t)state->program->settings.count - 1);
}

static void emit_truth(emitter *state, const sr_condition *test) {
    const sr_binding *binding = sr_lets_find(state->unit, test);
    if (binding) {
        emit(state, SR_OP_LET, binding->index);
    } else if (sr_text_equal(sr_operand_name(test->left), SR_SKIPPED_NAME)) {
        emit(state, SR_OP_USES, SR_FACT_SKIPPED);
    } else {
        emit_value(state, test->left, false);
        emit(state, SR_OP_IS_TRUE, 0);
    }
}

static void emit_condition(emitter *state, const sr_condition *condition, bool negated);

static void emit_chain(emitter *state, const sr_condition *chain, bool negated) {
    sr_indexes jumps = {0};
    SR_EACH(child, chain->children) {
        if (child != chain->children.items) {
            SR_PUSH(
                state->arena, jumps,
                emit(state, chain->kind == SR_CONDITION_AND ? SR_OP_JUMP_IF_FALSE : SR_OP_JUMP_IF_TRUE, 0));
        }
        emit_condition(state, *child, negated);
    }
    SR_EACH(jump, jumps) {
        state->program->code.items[*jump].operand = (uint32_t)state->program->code.count;
    }
}

static void emit_condition(emitter *state, const sr_condition *condition, bool negated) {
    state->origin = (sr_origin){condition->span, negated};
    switch (condition->kind) {
    case SR_CONDITION_ALWAYS: emit(state, SR_OP_ALWAYS, 0); break;
    case SR_CONDITION_NOT:
        emit_condition(state, condition->children.items[0], !negated);
        emit(state, SR_OP_NOT, 0);
        break;
    case SR_CONDITION_AND:
    case SR_CONDITION_OR: emit_chain(state, condition, negated); break;
    case SR_CONDITION_TRUE: emit_truth(state, condition); break;
    case SR_CONDITION_DEFINED:
        emit_value(state, condition->left, false);
        emit(state, SR_OP_IS_SET, 0);
        break;
    case SR_CONDITION_COMPARE: emit_comparison(state, condition); break;
    case SR_CONDITION_REACHES: emit_query(state, condition); break;
    case SR_CONDITION_USES:
        emit(state, SR_OP_USES, fact_index(state, sr_operand_name(condition->left)));
        break;
    case SR_CONDITION_PROGRAM_USES:
        emit(state, SR_OP_PROGRAM_USES, fact_index(state, sr_operand_name(condition->left)));
        break;
    case SR_CONDITION_ARG:
        emit_argument(state, &(sr_output){.option = condition->option, .strength = SR_PLAIN},
                      SR_OP_HAS_ARGUMENT, SR_OP_HAS_VALUE);
        break;
    }
}

static void emit_output(emitter *state, const sr_output *output) {
    state->origin = (sr_origin){output->span, false};
    switch (output->kind) {
    case SR_OUTPUT_ARGUMENT:
    case SR_OUTPUT_DROP: emit_argument(state, output, SR_OP_GIVE, SR_OP_GIVE_VALUE); break;
    case SR_OUTPUT_COMPONENT:
        emit_value(state, output->text, true);
        emit(state, SR_OP_REQUIRE, 0);
        break;
    case SR_OUTPUT_USES:
        emit(state, SR_OP_ESTABLISH, fact_index(state, sr_operand_name(output->text)));
        break;
    case SR_OUTPUT_SKIP: emit(state, SR_OP_ESTABLISH, SR_FACT_SKIPPED); break;
    case SR_OUTPUT_MESSAGE:
        emit_value(state, output->text, false);
        emit(state, SR_OP_SAY, output->severity);
        break;
    }
}

/* A jump that lands on a jump already knows the flag, and so where that one leads. */
static void shorten_jumps(sr_program *program, sr_routine routine) {
    sr_instruction *code = program->code.items;
    for (uint32_t at = routine.end; at-- > routine.start;) {
        bool jumps = sr_opcode_describe(code[at].opcode)->takes == SR_TAKES_ADDRESS;
        if (jumps && code[code[at].operand].opcode == code[at].opcode) {
            code[at].operand = code[code[at].operand].operand;
        }
    }
}

static sr_routine emit_routine(emitter *state, const sr_statement *statement) {
    uint32_t start = (uint32_t)state->program->code.count;
    state->origin = (sr_origin){statement->span, false};
    if (statement->condition) {
        emit_condition(state, statement->condition, false);
    }
    if (statement->outputs.count > 0) {
        uint32_t jump = emit(state, SR_OP_JUMP_IF_FALSE, 0);
        SR_EACH(output, statement->outputs) {
            emit_output(state, output);
        }
        state->program->code.items[jump].operand = (uint32_t)state->program->code.count;
    }
    sr_routine routine = {start, emit(state, SR_OP_RETURN, 0) + 1};
    shorten_jumps(state->program, routine);
    return routine;
}

static void emit_unit(emitter *state) {
    const sr_rules_file *file = state->unit->file;
    for (size_t i = 0; i < state->unit->ordered.count && !file->rules_left_out; i++) {
        sr_binding *binding = state->unit->ordered.items[i];
        binding->index = (uint32_t)state->program->lets.count;
        sr_let let = {binding->statement->name.text, binding->statement->span,
                      emit_routine(state, binding->statement)};
        SR_PUSH(state->arena, state->program->lets, let);
    }
    SR_EACH(source, state->unit->rules) {
        if (!source->removed) {
            const sr_statement *statement = source->statement;
            sr_rule rule = {.id = statement->name.text,
                            .span = statement->span,
                            .routine = emit_routine(state, statement),
                            .phase = source->phase,
                            .layer = file->layer,
                            .shipped = file->shipped};
            rule.name = rule.id ? rule.id : sr_span_place(state->arena, rule.span);
            SR_PUSH(state->arena, state->program->rules, rule);
        }
    }
}

void sr_emit_program(sr_compilation *compilation) {
    emitter state = {
        .compilation = compilation, .arena = compilation->arena, .program = &compilation->program};
    fact_index(&state, SR_SKIPPED_NAME);
    SR_EACH(unit, compilation->units) {
        state.unit = unit;
        emit_unit(&state);
        if (unit->file->shipped) {
            sr_strings read = sr_program_variables(state.arena, state.program);
            sr_strings_append(state.arena, &state.program->known_variables, read);
        }
    }
    sr_strings_sort(&state.program->known_variables);
}
