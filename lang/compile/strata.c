/* A rule may say a fact (`=> uses gpu`) and test others, also for their absence. `not uses gpu` has an answer
   only once every rule that could say that fact has run. So these rules are put into groups, called strata,
   which run one after the other.

   They come from a graph in which an edge means "depends on". A fact depends on the rules that say it, and a
   rule depends on the facts and `let` names that it tests. Each strongly connected component that holds such
   a rule comes after those that it depends on. Those that are equally deep and no cycle share a stratum,
   since each stratum costs a pass over a target's steps. Given

       a: link CUDA::* => uses cuda
       b: uses cuda => uses gpu
       c: uses gpu and flag "-cuda" => uses cuda
       d: not uses gpu => uses cpu
       e: link MPI::* => uses mpi

   the strata are {a, e}, {b, c} and {d}. The second is a cycle, so it runs until nothing changes. If d said
   `uses cuda` instead, it would be on that cycle. A cycle through a `not` has no meaning, and is an error. */
#include "lang/compile/strata.h"

/* A place where a fact is tested for its absence. */
typedef struct {
    uint32_t vertex; /* The rule or `let` that holds the test. */
    uint32_t fact;
    sr_span span;
} absence_test;

/* The graph while it is being built. Its vertices are first the facts, then the rules, and then two for each
   `let`. A `let` has one for its plain uses and one for those under `not`, because there each of its tests
   counts the other way round. */
typedef struct {
    sr_arena *arena;
    const sr_program *program;
    uint32_t first_rule_vertex, first_let_vertex;
    sr_edges edges;
    SR_VECTOR(absence_test) absence_tests;
    bool *says_fact; /* For each rule, whether it has `uses` or `skip` among its outputs. */
} dependencies;

static bool is_rule_vertex(const dependencies *graph, uint32_t vertex) {
    return vertex >= graph->first_rule_vertex && vertex < graph->first_let_vertex;
}

static uint32_t let_vertex(const dependencies *graph, uint32_t let, bool under_not) {
    uint32_t plain = graph->first_let_vertex + 2 * let;
    if (under_not) {
        return plain + 1;
    }
    return plain;
}

static void add_dependency(dependencies *graph, uint32_t dependent, uint32_t needed) {
    SR_PUSH(graph->arena, graph->edges, (sr_edge){dependent, needed});
}

/* Adds the edges that the code of a rule or a `let` gives its vertex. `under_not` says that the whole routine
   stands under a `not`. */
static void add_routine(dependencies *graph, uint32_t vertex, sr_routine routine, bool under_not) {
    for (uint32_t at = routine.start; at < routine.end; at++) {
        sr_instruction instruction = graph->program->code.items[at];
        sr_origin origin = graph->program->origins.items[at];
        bool negated = origin.negated != under_not; /* Two `not` cancel. */
        if (instruction.opcode == SR_OP_ESTABLISH) {
            add_dependency(graph, instruction.operand, vertex);
            graph->says_fact[vertex - graph->first_rule_vertex] = true;
        } else if (instruction.opcode == SR_OP_LET) {
            add_dependency(graph, vertex, let_vertex(graph, instruction.operand, negated));
        } else if (instruction.opcode == SR_OP_USES) {
            add_dependency(graph, vertex, instruction.operand);
            if (negated) {
                SR_PUSH(graph->arena, graph->absence_tests,
                        (absence_test){vertex, instruction.operand, origin.span});
            }
        }
    }
}

/* Returns the last rule among the vertices, or NULL. It is of the highest layer, so the user is likeliest to
   own it. */
static const sr_rule *last_rule_among(const dependencies *graph, sr_indexes vertices) {
    const sr_rule *last = NULL;
    SR_EACH(vertex, vertices) {
        if (!is_rule_vertex(graph, *vertex)) {
            continue;
        }
        const sr_rule *rule = &graph->program->rules.items[*vertex - graph->first_rule_vertex];
        if (!last || rule > last) {
            last = rule;
        }
    }
    return last;
}

/* Returns the test for a fact as a rule would write it. */
static const char *describe_fact(const dependencies *graph, uint32_t fact) {
    const char *name = graph->program->facts.items[fact];
    if (fact == SR_FACT_SKIPPED || fact == SR_FACT_SOURCE_SKIPPED) {
        return name;
    }
    return sr_text_format(graph->arena, "uses %s", name);
}

/* Reports each component that holds both a fact and a test for its absence, once. */
static void report_negative_cycles(sr_compilation *compilation, const dependencies *graph,
                                   const sr_partition *partition) {
    bool *reported = SR_NEW_ARRAY(graph->arena, bool, partition->count);
    SR_EACH(test, graph->absence_tests) {
        uint32_t component = partition->of[test->fact];
        if (partition->of[test->vertex] != component || reported[component]) {
            continue;
        }
        const sr_rule *rule = last_rule_among(graph, sr_digraph_neighbours(&partition->members, component));
        if (rule) {
            reported[component] = true;
            sr_fail_at(compilation->diagnostics, test->span,
                       "'%s' depends on its own absence, through the rule %s",
                       describe_fact(graph, test->fact), sr_rule_describe(graph->arena, rule));
        }
    }
}

/* Returns the rules among the vertices that say facts. */
static sr_indexes list_fact_rules(sr_arena *arena, const dependencies *graph, sr_indexes vertices) {
    sr_indexes rules = {0};
    SR_EACH(vertex, vertices) {
        uint32_t rule = *vertex - graph->first_rule_vertex;
        if (is_rule_vertex(graph, *vertex) && graph->says_fact[rule]) {
            SR_PUSH(arena, rules, rule);
        }
    }
    return rules;
}

/* The strata that must wait for equally many others. */
typedef struct {
    sr_stratum shared;
    SR_VECTOR(sr_stratum) cycles;
} level;

/* Returns the first level at which all that the vertices depend on is complete. `complete_at` says that for
   each earlier component. */
static uint32_t find_level(const sr_digraph *digraph, const sr_partition *partition, sr_indexes vertices,
                           const uint32_t *complete_at) {
    uint32_t found = 0;
    SR_EACH(vertex, vertices) {
        sr_indexes needs = sr_digraph_neighbours(digraph, *vertex);
        SR_EACH(needed, needs) {
            if (complete_at[partition->of[*needed]] > found) {
                found = complete_at[partition->of[*needed]];
            }
        }
    }
    return found;
}

/* Gives the program its strata. The partition has each component after those that it depends on. */
static void collect_strata(sr_compilation *compilation, const dependencies *graph, const sr_digraph *digraph,
                           const sr_partition *partition) {
    sr_arena *arena = compilation->arena;
    uint32_t *complete_at = SR_NEW_ARRAY(graph->arena, uint32_t, partition->count);
    level *levels = SR_NEW_ARRAY(graph->arena, level, partition->count);
    for (uint32_t component = 0; component < partition->count; component++) {
        sr_indexes members = sr_digraph_neighbours(&partition->members, component);
        sr_indexes rules = list_fact_rules(arena, graph, members);
        complete_at[component] = find_level(digraph, partition, members, complete_at);
        if (rules.count == 0) {
            continue;
        }
        level *home = &levels[complete_at[component]++];
        if (members.count > 1) {
            SR_PUSH(graph->arena, home->cycles, (sr_stratum){.rules = rules, .recursive = true});
        } else {
            SR_PUSH(arena, home->shared.rules, rules.items[0]);
        }
    }
    for (uint32_t depth = 0; depth < partition->count; depth++) {
        if (levels[depth].shared.rules.count > 0) {
            SR_PUSH(arena, compilation->program.strata, levels[depth].shared);
        }
        SR_EACH(cycle, levels[depth].cycles) {
            SR_PUSH(arena, compilation->program.strata, *cycle);
        }
    }
}

void sr_strata_order(sr_compilation *compilation) {
    sr_arena scratch = {0};
    const sr_program *program = &compilation->program;
    dependencies graph = {.arena = &scratch,
                          .program = program,
                          .first_rule_vertex = (uint32_t)program->facts.count,
                          .first_let_vertex = (uint32_t)(program->facts.count + program->rules.count),
                          .says_fact = SR_NEW_ARRAY(&scratch, bool, program->rules.count)};
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        add_routine(&graph, graph.first_rule_vertex + rule, program->rules.items[rule].routine, false);
    }
    for (uint32_t let = 0; let < program->lets.count; let++) {
        sr_routine routine = program->lets.items[let].routine;
        add_routine(&graph, let_vertex(&graph, let, false), routine, false);
        add_routine(&graph, let_vertex(&graph, let, true), routine, true);
    }
    uint32_t vertex_count = graph.first_let_vertex + 2 * (uint32_t)program->lets.count;
    sr_digraph digraph = sr_digraph_build(&scratch, vertex_count, graph.edges, false);
    sr_partition partition = sr_digraph_partition(&scratch, &digraph);
    report_negative_cycles(compilation, &graph, &partition);
    collect_strata(compilation, &graph, &digraph, &partition);
    sr_arena_free(&scratch);
}
