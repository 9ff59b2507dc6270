/* A condition leaves its result in the VM's flag, and `and` and `or` jump past what is decided. A rule is its
   condition, a jump past the outputs, and the outputs. For example, `UNIX and not uses mpi => --user`
   becomes:

       0  VARIABLE       UNIX
       1  IS_TRUE
       2  JUMP_IF_FALSE  7
       3  USES           mpi
       4  NOT
       5  JUMP_IF_FALSE  7
       6  GIVE           --user
       7  RETURN */
#include "lang/compile/emit.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/lets.h"
#include "lang/compile/option_use.h"
#include "lang/compile/output_settings.h"
#include "lang/compile/query_text.h"

typedef struct {
    sr_compilation *compilation;
    sr_arena *arena;
    sr_program *program;
    const sr_unit *unit; /* The file whose code is being written. */
    sr_origin origin;    /* What the next instructions come from. */
    /* These let equal texts and queries share an entry. Their keys stand in the order of the program's
       tables. */
    sr_map text_keys, query_keys;
} emitter;

/* Appends an instruction, and returns its address. */
static uint32_t emit(emitter *state, sr_opcode opcode, uint32_t operand) {
    SR_PUSH(state->arena, state->program->code, (sr_instruction){opcode, operand});
    SR_PUSH(state->arena, state->program->origins, state->origin);
    return (uint32_t)state->program->code.count - 1;
}

/* Makes the jump at that address lead to the next instruction that will be written. */
static void patch_jump(emitter *state, uint32_t jump) {
    state->program->code.items[jump].operand = (uint32_t)state->program->code.count;
}

/* Enters a key into a map whose entries run parallel to a table, and returns its index. If that equals the
   table's length, the key is new, and the caller must add to the table. */
static uint32_t index_of_key(emitter *state, sr_map *keys, const char *key) {
    const sr_map_entry *entry = sr_map_enter(state->arena, keys, key);
    return (uint32_t)(entry - keys->entries.items);
}

/* Returns the index of a text in the program's table, and adds it if it is new. `expand` says whether
   "<lang>" in it stands for the language. */
static uint32_t text_index(emitter *state, const char *text, bool expand) {
    const char *key = sr_text_format(state->arena, "%d%s", expand, text);
    uint32_t index = index_of_key(state, &state->text_keys, key);
    if (index == state->program->texts.count) {
        SR_PUSH(state->arena, state->program->texts, sr_constant_make(state->arena, text, expand));
    }
    return index;
}

/* Returns the index of a fact, and adds it if it is new. */
static uint32_t fact_index(emitter *state, const char *name) {
    uint32_t index = index_of_key(state, &state->program->fact_set, name);
    if (index == state->program->facts.count) {
        SR_PUSH(state->arena, state->program->facts, name);
    }
    return index;
}

/* Writes the instruction that reads a CMake variable. One that a shipped rule reads is known to be spelt
   right. */
static void emit_variable(emitter *state, sr_opcode opcode, const char *variable) {
    sr_program *program = state->program;
    uint32_t index = text_index(state, variable, true);
    emit(state, opcode, index);
    if (sr_program_is_shipped(program, state->origin.span)) {
        sr_constant_add_spellings(state->arena, &program->texts.items[index], &program->known_variables);
    }
}

/* Writes the instruction that pushes the value of a name. */
static void emit_name(emitter *state, const char *name) {
    const char *variable = sr_name_variable(name);
    if (variable) {
        emit_variable(state, SR_OP_VARIABLE, variable);
    } else if (sr_name_classify(name) == SR_NAME_ENVIRONMENT) {
        emit(state, SR_OP_ENVIRONMENT, text_index(state, name, true));
    } else if (strcmp(name, SR_NAME_RULES_DIR) == 0) {
        emit(state, SR_OP_TEXT, text_index(state, state->unit->file->directory, false));
    } else {
        emit(state, SR_OP_BUILTIN, sr_builtin_find(name));
    }
}

/* Writes code that pushes an operand's value as one text. `expand_literals` says that "<lang>" stands for the
   language in its literal pieces too, as it does in the name of a component. */
static void emit_value(emitter *state, const sr_operand *operand, bool expand_literals) {
    bool has_text = false; /* Whether the stack holds a start that the next piece must be appended to. */
    /* A string is never unset. So "${NAME}" is appended to an empty text, which turns unset into empty. */
    if (operand->kind == SR_OPERAND_TEXT && operand->pieces.count == 1 && operand->pieces.items[0].is_name) {
        emit(state, SR_OP_TEXT, text_index(state, "", false));
        has_text = true;
    }
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            emit_name(state, piece->word.text);
        } else {
            emit(state, SR_OP_TEXT, text_index(state, piece->word.text, expand_literals));
        }
        if (has_text) {
            emit(state, SR_OP_APPEND, 0);
        }
        has_text = true;
    }
}

/* Writes code that pushes one side of a comparison. A variable that may be a text without its quotes gets an
   instruction of its own, so that a run can ask about it if it is unset. Such a variable, and an entry that
   may be from another file, have their own place as their origin. */
static void emit_side(emitter *state, const sr_condition *test, const sr_operand *side) {
    bool may_lack_quotes = side == sr_comparison_unquoted_side(test) && !state->unit->file->shipped;
    if (may_lack_quotes || side->list) {
        state->origin.span = side->span;
    }
    if (may_lack_quotes) {
        emit_variable(state, SR_OP_BARE_VARIABLE, sr_operand_name(side));
    } else {
        bool is_pattern = side == test->right && (test->entry_number > 0 || test->comparison == SR_UNDER);
        emit_value(state, side, is_pattern);
    }
    state->origin.span = test->span;
}

static sr_list_entry describe_entry(const sr_operand *entry) {
    return (sr_list_entry){.span = entry->span, .list = entry->list};
}

static void emit_comparison(emitter *state, const sr_condition *test) {
    if (test->entry_number > 0) {
        sr_list_entry *entry = SR_NEW(state->arena, sr_list_entry);
        *entry = describe_entry(test->right);
        state->origin.entry = entry;
        state->origin.continues_test = test->entry_number > 1;
    }
    emit_side(state, test, test->left);
    emit_side(state, test, test->right);
    emit(state, sr_comparison_opcode(test->comparison), 0);
}

/* Returns the globs of a query's patterns. The only name that a checked pattern can hold is ${lang}, which
   means the same as "<lang>". */
static sr_constants make_globs(emitter *state, sr_operands patterns) {
    sr_constants globs = {0};
    SR_EACH(pattern, patterns) {
        sr_buffer glob = {.arena = state->arena};
        SR_EACH(piece, (*pattern)->pieces) {
            if (piece->is_name) {
                sr_buffer_add(&glob, "<lang>");
            } else {
                sr_buffer_add(&glob, piece->word.text);
            }
        }
        SR_PUSH(state->arena, globs, sr_constant_make(state->arena, sr_buffer_text(&glob), true));
    }
    return globs;
}

static sr_list_entries describe_entries(sr_arena *arena, sr_operands patterns) {
    sr_list_entries entries = {0};
    SR_EACH(pattern, patterns) {
        SR_PUSH(arena, entries, describe_entry(*pattern));
    }
    return entries;
}

static bool mention_language(sr_constants globs) {
    SR_EACH(glob, globs) {
        if (strstr(glob->written, "<lang>")) {
            return true;
        }
    }
    return false;
}

/* Appends what tells the patterns apart although their text is the same, which is where they come from. That
   matters to `explain` for the entries of named lists, and to the warning about flags that a model lacks. */
static void write_sources(const emitter *state, sr_buffer *key, const sr_condition *test,
                          sr_operands patterns) {
    SR_EACH(pattern, patterns) {
        sr_span span = (*pattern)->span;
        if ((*pattern)->list) {
            sr_buffer_print(key, "\n%p", (const void *)*pattern);
        } else {
            bool is_shipped_flag =
                test->reach == SR_REACH_FLAG && sr_program_is_shipped(state->program, span);
            sr_buffer_print(key, "\n%d", is_shipped_flag);
        }
    }
}

static void emit_query(emitter *state, const sr_condition *test) {
    const char *text = sr_query_text(state->arena, test);
    sr_buffer key = {.arena = state->arena};
    sr_buffer_add(&key, text);
    write_sources(state, &key, test, test->patterns);
    write_sources(state, &key, test, test->via);
    uint32_t index = index_of_key(state, &state->query_keys, sr_buffer_text(&key));
    if (index == state->program->queries.count) {
        sr_query query = {.reach = test->reach,
                          .direct = test->direct,
                          .shipped = state->unit->file->shipped,
                          .patterns = make_globs(state, test->patterns),
                          .via = make_globs(state, test->via),
                          .pattern_entries = describe_entries(state->arena, test->patterns),
                          .via_entries = describe_entries(state->arena, test->via),
                          .text = text};
        query.varies = mention_language(query.patterns) || mention_language(query.via);
        SR_PUSH(state->arena, state->program->queries, query);
    }
    emit(state, SR_OP_REACHES, index);
}

/* Writes the code that gives or tests a setting, whose value is written as `value`. That is the instruction
   `plain`, unless the value is only known when the rule runs. Then it is the code of the value, and
   `with_value`. */
static void emit_setting(emitter *state, const sr_operand *value, sr_weighted_setting weighted,
                         sr_opcode plain, sr_opcode with_value) {
    uint32_t index = (uint32_t)state->program->settings.count;
    SR_PUSH(state->arena, state->program->settings, weighted);
    if (sr_setting_is_computed(&weighted.setting)) {
        emit_value(state, value, false);
        emit(state, with_value, index);
    } else {
        emit(state, plain, index);
    }
}

static void emit_argument_test(emitter *state, const sr_option_use *use) {
    sr_weighted_setting tested = {sr_option_use_resolve(state->compilation, use, false), SR_PLAIN};
    emit_setting(state, use->value, tested, SR_OP_HAS_ARGUMENT, SR_OP_HAS_VALUE);
}

static void emit_setting_output(emitter *state, const sr_output *output) {
    sr_weighted_setting given = {sr_output_make_setting(state->compilation, output), output->strength};
    emit_setting(state, sr_output_value(output), given, SR_OP_GIVE, SR_OP_GIVE_VALUE);
}

/* Writes the test for an operand that stands alone: a `let` name, a test for skipping, or a value. */
static void emit_truth(emitter *state, const sr_condition *test) {
    const sr_binding *binding = sr_lets_find(state->unit, test);
    if (binding) {
        emit(state, SR_OP_LET, binding->index);
    } else if (sr_text_equal(sr_operand_name(test->left), SR_NAME_SKIPPED)) {
        emit(state, SR_OP_USES, SR_FACT_SKIPPED);
    } else if (sr_text_equal(sr_operand_name(test->left), SR_NAME_SOURCE_SKIPPED)) {
        emit(state, SR_OP_USES, SR_FACT_SOURCE_SKIPPED);
    } else {
        emit_value(state, test->left, false);
        emit(state, SR_OP_IS_TRUE, 0);
    }
}

static void emit_condition(emitter *state, const sr_condition *condition, bool negated);

/* Records a child of the chain if it is a clause. Its code runs from `start` to the last instruction so far.
 */
static void record_clause(emitter *state, const sr_condition *chain, const sr_condition *child,
                          uint32_t start) {
    bool is_denial = child->kind == SR_CONDITION_NOT ||
                     (child->kind == SR_CONDITION_COMPARE && child->comparison == SR_UNEQUAL);
    if (chain->kind == SR_CONDITION_AND && !is_denial) {
        return;
    }
    sr_clause clause = {.entry.span = child->span,
                        .is_exception = chain->kind == SR_CONDITION_AND,
                        .start = start,
                        .end = (uint32_t)state->program->code.count};
    if (child->entry_number > 0) {
        clause.entry = describe_entry(child->right);
    }
    SR_PUSH(state->arena, state->program->clauses, clause);
}

/* Writes an `and` or an `or`. Between each two children stands a jump to the end, which is taken once the
   flag settles the whole. */
static void emit_chain(emitter *state, const sr_condition *chain, bool negated) {
    sr_opcode jump_opcode = SR_OP_JUMP_IF_TRUE;
    if (chain->kind == SR_CONDITION_AND) {
        jump_opcode = SR_OP_JUMP_IF_FALSE;
    }
    sr_indexes jumps = {0};
    SR_EACH(child, chain->children) {
        if (child != chain->children.items) {
            SR_PUSH(state->arena, jumps, emit(state, jump_opcode, 0));
        }
        uint32_t start = (uint32_t)state->program->code.count;
        emit_condition(state, *child, negated);
        record_clause(state, chain, *child, start);
    }
    SR_EACH(jump, jumps) {
        patch_jump(state, *jump);
    }
}

/* Writes `any lang (A)` as an ANY_LANG whose body is the code of A. */
static void emit_any_language(emitter *state, const sr_condition *condition, bool negated) {
    uint32_t start = emit(state, SR_OP_ANY_LANG, 0);
    emit_condition(state, condition->children.items[0], negated);
    emit(state, SR_OP_RETURN, 0);
    patch_jump(state, start);
}

/* Writes code that leaves the condition's result in the flag. `negated` says that an odd number of `not`
   stands over it. That does not change the code, and is only recorded in its origin. */
static void emit_condition(emitter *state, const sr_condition *condition, bool negated) {
    state->origin = (sr_origin){.span = condition->span, .negated = negated};
    switch (condition->kind) {
    case SR_CONDITION_ALWAYS: emit(state, SR_OP_ALWAYS, 0); break;
    case SR_CONDITION_NOT:
        emit_condition(state, condition->children.items[0], !negated);
        emit(state, SR_OP_NOT, 0);
        break;
    case SR_CONDITION_AND:
    case SR_CONDITION_OR: emit_chain(state, condition, negated); break;
    case SR_CONDITION_ANY_LANGUAGE: emit_any_language(state, condition, negated); break;
    case SR_CONDITION_COMPARE_ANY: break;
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
    case SR_CONDITION_ARG: emit_argument_test(state, condition->option); break;
    }
}

static void emit_output(emitter *state, const sr_output *output) {
    state->origin = (sr_origin){.span = output->span};
    switch (output->kind) {
    case SR_OUTPUT_ARGUMENT:
    case SR_OUTPUT_DROP:
    case SR_OUTPUT_ALSO:
    case SR_OUTPUT_FLAG:
    case SR_OUTPUT_SETENV:
    case SR_OUTPUT_DROP_SETENV: emit_setting_output(state, output); break;
    case SR_OUTPUT_COMPONENT:
        emit_value(state, output->text, true);
        emit(state, SR_OP_REQUIRE, 0);
        break;
    case SR_OUTPUT_USES:
        emit(state, SR_OP_ESTABLISH, fact_index(state, sr_operand_name(output->text)));
        break;
    case SR_OUTPUT_SKIP: emit(state, SR_OP_ESTABLISH, SR_FACT_SKIPPED); break;
    case SR_OUTPUT_SKIP_SOURCE: emit(state, SR_OP_ESTABLISH, SR_FACT_SOURCE_SKIPPED); break;
    case SR_OUTPUT_AVOID:
        emit_value(state, output->text, false);
        emit(state, SR_OP_AVOID, output->strength);
        break;
    case SR_OUTPUT_MESSAGE:
        emit_value(state, output->text, false);
        emit(state, SR_OP_SAY, output->severity);
        break;
    }
}

/* A jump that lands on a jump of the same kind will take that one too, since the flag has not changed. So it
   is made to go there directly. Jumps only lead forward, so working from the end shortens whole chains. */
static void shorten_jumps(sr_program *program, sr_routine routine) {
    for (uint32_t end = routine.end; end > routine.start; end--) {
        sr_instruction *instruction = &program->code.items[end - 1];
        if (instruction->opcode != SR_OP_JUMP_IF_FALSE && instruction->opcode != SR_OP_JUMP_IF_TRUE) {
            continue;
        }
        sr_instruction destination = program->code.items[instruction->operand];
        if (destination.opcode == instruction->opcode) {
            instruction->operand = destination.operand;
        }
    }
}

/* Writes the routine of a rule or a `let`. After a syntax error, its condition or its outputs may be
   missing. */
static sr_routine emit_routine(emitter *state, const sr_statement *statement) {
    uint32_t start = (uint32_t)state->program->code.count;
    state->origin = (sr_origin){.span = statement->span};
    if (statement->condition) {
        emit_condition(state, statement->condition, false);
    }
    if (statement->outputs.count > 0) {
        uint32_t jump = emit(state, SR_OP_JUMP_IF_FALSE, 0);
        SR_EACH(output, statement->outputs) {
            emit_output(state, output);
        }
        patch_jump(state, jump);
    }
    emit(state, SR_OP_RETURN, 0);
    sr_routine routine = {start, (uint32_t)state->program->code.count};
    shorten_jumps(state->program, routine);
    return routine;
}

static void emit_let(emitter *state, sr_binding *binding) {
    const sr_statement *statement = binding->statement;
    state->unit = binding->unit;
    binding->index = (uint32_t)state->program->lets.count;
    sr_let let = {
        .name = statement->name.text, .span = statement->span, .routine = emit_routine(state, statement)};
    SR_PUSH(state->arena, state->program->lets, let);
}

/* Adds those of a statement's rules that are not removed. They share one routine. */
static void emit_rules(emitter *state, const sr_unit_rule *written) {
    const sr_statement *statement = written->statement;
    sr_routine routine = {0};
    SR_EACH(instance, written->instances) {
        if (instance->removed) {
            continue;
        }
        if (routine.end == 0) {
            routine = emit_routine(state, statement);
        }
        sr_rule rule = {.id = instance->id,
                        .written_id = statement->name.text,
                        .name = instance->id,
                        .span = statement->span,
                        .routine = routine,
                        .phase = written->phase,
                        .layer = state->unit->file->layer,
                        .shipped = state->unit->file->shipped,
                        .is_for_one_language = instance->is_for_one_language,
                        .language = instance->language};
        if (!rule.id) {
            rule.name = sr_span_place(state->arena, rule.span);
        }
        SR_PUSH(state->arena, state->program->rules, rule);
    }
}

void sr_emit_program(sr_compilation *compilation) {
    emitter state = {
        .compilation = compilation, .arena = compilation->arena, .program = &compilation->program};
    /* These facts come first, so that their indexes are SR_FACT_SKIPPED and SR_FACT_SOURCE_SKIPPED. */
    fact_index(&state, SR_NAME_SKIPPED);
    fact_index(&state, SR_NAME_SOURCE_SKIPPED);
    SR_EACH(unit, compilation->units) {
        if (unit->file->shipped) {
            SR_PUSH(state.arena, state.program->shipped_sources, unit->file->source);
        }
    }
    SR_EACH(binding, compilation->ordered_bindings) {
        if ((*binding)->needed) {
            emit_let(&state, *binding);
        }
    }
    SR_EACH(unit, compilation->units) {
        state.unit = unit;
        SR_EACH(rule, unit->rules) {
            emit_rules(&state, rule);
        }
    }
    sr_strings_sort_unique(&state.program->known_variables);
    sr_program_choose_flow_facts(&compilation->program);
}
