/* Stratification. In a graph of what depends on what, a cycle through a `not` has no meaning,
   and the other cycles are the strata that must run until nothing changes. */
#include "lang/compile/compiler.h"

/* The vertices are the facts, the rules, and each `let` twice: as used plainly, and as used under `not`. */
typedef struct {
    sr_arena *arena;
    const sr_program *program;
    uint32_t first_rule, first_let;
    sr_edges edges;
    sr_indexes absences;  /* The edges to a fact that must be absent... */
    sr_indexes tested_at; /* ...and the instructions that test them. */
    bool *says_fact;      /* By rule. */
} dependencies;

static void add_routine(dependencies *graph, uint32_t vertex, sr_routine routine, bool under_not) {
    for (uint32_t at = routine.start; at < routine.end; at++) {
        sr_instruction instruction = graph->program->code.items[at];
        bool negated = under_not != graph->program->origins.items[at].negated;
        if (instruction.opcode == SR_OP_ESTABLISH) {
            SR_PUSH(graph->arena, graph->edges, (sr_edge){instruction.operand, vertex});
            graph->says_fact[vertex - graph->first_rule] = true;
        } else if (instruction.opcode == SR_OP_LET) {
            SR_PUSH(graph->arena, graph->edges,
                    (sr_edge){vertex, graph->first_let + 2 * instruction.operand + negated});
        } else if (instruction.opcode == SR_OP_USES) {
            if (negated) {
                SR_PUSH(graph->arena, graph->absences, (uint32_t)graph->edges.count);
                SR_PUSH(graph->arena, graph->tested_at, at);
            }
            SR_PUSH(graph->arena, graph->edges, (sr_edge){vertex, instruction.operand});
        }
    }
}

/* The highest rule in the cycle, which is the one that the user is likeliest to own. */
static const sr_rule *rule_in(const dependencies *graph, sr_indexes members) {
    const sr_rule *rule = NULL;
    SR_EACH(member, members) {
        if (*member >= graph->first_rule && *member < graph->first_let) {
            const sr_rule *candidate = &graph->program->rules.items[*member - graph->first_rule];
            rule = !rule || candidate > rule ? candidate : rule;
        }
    }
    return rule;
}

static void report_cycles(sr_compilation *compilation, const dependencies *graph,
                          const sr_partition *partition) {
    bool *reported = SR_NEW_ARRAY(graph->arena, bool, partition->count);
    for (size_t i = 0; i < graph->absences.count; i++) {
        sr_edge edge = graph->edges.items[graph->absences.items[i]];
        uint32_t cycle = partition->of[edge.to];
        const sr_rule *rule = partition->of[edge.from] == cycle && !reported[cycle]
                                  ? rule_in(graph, sr_digraph_neighbours(&partition->members, cycle))
                                  : NULL;
        if (rule) {
            reported[cycle] = true;
            sr_fail_at(compilation->diagnostics,
                       graph->program->origins.items[graph->tested_at.items[i]].span,
                       "'%s%s' depends on its own absence, through the rule %s",
                       edge.to == SR_FACT_SKIPPED ? "" : "uses ", graph->program->facts.items[edge.to],
                       sr_rule_describe(compilation->arena, rule));
        }
    }
}

static void collect_strata(sr_compilation *compilation, const dependencies *graph,
                           const sr_partition *partition) {
    for (uint32_t component = 0; component < partition->count; component++) {
        sr_indexes members = sr_digraph_neighbours(&partition->members, component);
        sr_stratum stratum = {.recursive = members.count > 1};
        SR_EACH(member, members) {
            if (*member >= graph->first_rule && *member < graph->first_let &&
                graph->says_fact[*member - graph->first_rule]) {
                SR_PUSH(compilation->arena, stratum.rules, *member - graph->first_rule);
            }
        }
        if (stratum.rules.count > 0) {
            SR_PUSH(compilation->arena, compilation->program.strata, stratum);
        }
    }
}

void sr_strata_order(sr_compilation *compilation) {
    sr_arena scratch = {0};
    const sr_program *program = &compilation->program;
    dependencies graph = {.arena = &scratch,
                          .program = program,
                          .first_rule = (uint32_t)program->facts.count,
                          .first_let = (uint32_t)(program->facts.count + program->rules.count),
                          .says_fact = SR_NEW_ARRAY(&scratch, bool, program->rules.count)};
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        add_routine(&graph, graph.first_rule + rule, program->rules.items[rule].routine, false);
    }
    for (uint32_t use = 0; use < 2 * program->lets.count; use++) {
        add_routine(&graph, graph.first_let + use, program->lets.items[use / 2].routine, use % 2);
    }
    sr_digraph built =
        sr_digraph_build(&scratch, graph.first_let + 2 * (uint32_t)program->lets.count, graph.edges, false);
    sr_partition partition = sr_digraph_partition(&scratch, &built);
    report_cycles(compilation, &graph, &partition);
    collect_strata(compilation, &graph, &partition);
    sr_arena_free(&scratch);
}
