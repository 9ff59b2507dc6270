/* The language's meaning, written plainly over the syntax tree and with no regard for speed, to check the VM
   by. It knows no `arg`, and takes each variable to have at most one value among the directories that a
   target reaches. */
#ifndef SR_TESTS_TREE_WALK_H
#define SR_TESTS_TREE_WALK_H

#include "lang/syntax/tree.h"
#include "runtime/model/model.h"

typedef struct {
    sr_arena *arena;
    const sr_syntax_tree *tree;
    const sr_model *model;
    sr_map said; /* "target fact" for each that a rule has said. */
    uint32_t target;
    const sr_step *step;
    const char *any_language; /* What `<lang>` stands for inside `any lang`. It is NULL outside. */
} tree_walk;

/* Applies the rules that say `fact` to every step, until nothing changes. */
void tree_walk_establish(tree_walk *walk, const char *fact);

/* For the walk's target and step. */
bool tree_walk_holds(tree_walk *walk, const sr_condition *condition);

#endif
