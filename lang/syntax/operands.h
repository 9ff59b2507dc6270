/* Taking the text of one token apart, for the parser's actions. Private to lang/syntax. */
#ifndef SR_SYNTAX_OPERANDS_H
#define SR_SYNTAX_OPERANDS_H

#include "lang/syntax/reader.h"

/* Reads a token that is NAME or ${NAME}. */
sr_operand *sr_operand_read_name(sr_reader *reader, sr_span span);

/* Reads a string, a number, a pattern or an option's value into literal pieces and ${NAME} references. For
   example, "in ${target.dir}!" has the pieces `in `, `target.dir` and `!`. Quotes only group, so --opari="a"
   and --opari=a give the same value. It reports a malformed reference, and goes on. */
sr_operand *sr_operand_read_text(sr_reader *reader, sr_span span);

/* Reads a token that is --name or --name=value. */
sr_option_use *sr_operand_read_option(sr_reader *reader, sr_span span);

#endif
