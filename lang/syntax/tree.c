#include "lang/syntax/tree.h"

const char *sr_operand_literal(const sr_operand *operand) {
    const sr_piece *first = &operand->pieces.items[0];
    if (operand->pieces.count != 1 || first->is_name) {
        return NULL;
    }
    return first->word.text;
}

const char *sr_operand_name(const sr_operand *operand) {
    if (operand->kind == SR_OPERAND_TEXT) {
        return NULL;
    }
    return operand->pieces.items[0].word.text;
}

const char *sr_operand_shared_name(const sr_operand *operand) {
    bool starts_with_at = operand->span.source->text[operand->span.offset] == '@';
    if (!starts_with_at || operand->pieces.count != 1) {
        return NULL;
    }
    return operand->pieces.items[0].word.text;
}

bool sr_comparison_is_equality(sr_comparison comparison) {
    return comparison == SR_EQUAL || comparison == SR_UNEQUAL;
}

bool sr_comparison_is_ordering(sr_comparison comparison) {
    return comparison == SR_LESS || comparison == SR_LESS_EQUAL || comparison == SR_GREATER ||
           comparison == SR_GREATER_EQUAL;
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
