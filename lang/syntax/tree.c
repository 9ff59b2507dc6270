#include "lang/syntax/tree.h"

const char *sr_operand_literal(const sr_operand *operand) {
    const sr_piece *first = &operand->pieces.items[0];
    return operand->pieces.count == 1 && !first->is_name ? first->word.text : NULL;
}

const char *sr_operand_name(const sr_operand *operand) {
    return operand->kind == SR_OPERAND_TEXT ? NULL : operand->pieces.items[0].word.text;
}

void sr_condition_visit(const sr_condition *condition, sr_test_visitor *visit, void *context) {
    if (!condition) {
        return;
    }
    if (condition->children.count == 0) {
        visit(context, condition);
    }
    SR_EACH(child, condition->children) {
        sr_condition_visit(*child, visit, context);
    }
}
