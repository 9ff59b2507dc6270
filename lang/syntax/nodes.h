/* Making the conditions and names of the syntax tree, for the parser's actions. Private to lang/syntax. */
#ifndef SR_SYNTAX_NODES_H
#define SR_SYNTAX_NODES_H

#include "lang/syntax/tree.h"

/* Returns the text at `span`, together with that place. */
sr_lexeme sr_node_lexeme(sr_arena *arena, sr_span span);

/* Returns a rule's id from the place of its TOKEN_LABEL, which also covers the colon. */
sr_lexeme sr_node_rule_id(sr_arena *arena, sr_span label);

/* Returns a copy of the condition that lives in the arena. */
sr_condition *sr_node_condition(sr_arena *arena, sr_condition condition);

/* Returns `not condition`. Two `not` in a row cancel, so that a long run of them makes no deep tree. */
sr_condition *sr_node_negate(sr_arena *arena, sr_span span, sr_condition *condition);

/* Returns `left and right` or `left or right`, as `kind` says. If `left` is of that kind already, `right`
   becomes one more of its children. So only parentheses make a tree deep, and their depth is limited. */
sr_condition *sr_node_join(sr_arena *arena, sr_condition_kind kind, sr_condition *left, sr_condition *right);

#endif
