#include "lang/syntax/nodes.h"

#include <string.h>

sr_lexeme sr_node_lexeme(sr_arena *arena, sr_span span) {
    return (sr_lexeme){sr_span_text(arena, span), span};
}

sr_lexeme sr_node_rule_id(sr_arena *arena, sr_span label) {
    label.length = (uint32_t)strcspn(label.source->text + label.offset, " \t:");
    return sr_node_lexeme(arena, label);
}

sr_condition *sr_node_condition(sr_arena *arena, sr_condition condition) {
    sr_condition *node = SR_NEW(arena, sr_condition);
    *node = condition;
    return node;
}

sr_condition *sr_node_negate(sr_arena *arena, sr_span span, sr_condition *condition) {
    if (condition->kind == SR_CONDITION_NOT) {
        return condition->children.items[0];
    }
    sr_condition *node = sr_node_condition(arena, (sr_condition){.kind = SR_CONDITION_NOT, .span = span});
    SR_PUSH(arena, node->children, condition);
    return node;
}

sr_condition *sr_node_join(sr_arena *arena, sr_condition_kind kind, sr_condition *left, sr_condition *right) {
    sr_condition *node = left;
    if (left->kind != kind) {
        node = sr_node_condition(arena, (sr_condition){.kind = kind});
        SR_PUSH(arena, node->children, left);
    }
    SR_PUSH(arena, node->children, right);
    node->span = sr_span_join(left->span, right->span);
    return node;
}
