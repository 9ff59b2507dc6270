/* Syntax errors in the user's terms: what was expected, and what was probably meant. Private to
   lang/syntax. */
#ifndef SR_SYNTAX_UNEXPECTED_H
#define SR_SYNTAX_UNEXPECTED_H

#include "lang/syntax/reader.h"

/* Reports that the parser cannot go on with the reader's current token. */
void sr_unexpected_report(const sr_reader *reader);

#endif
