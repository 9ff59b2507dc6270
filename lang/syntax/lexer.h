/* The interface of lexer.l. Private to lang/syntax. */
#ifndef SR_SYNTAX_LEXER_H
#define SR_SYNTAX_LEXER_H

#include "lang/syntax/reader.h"

/* Fills the tokens of the reader's tree from its source. The last token is always a TOKEN_NEWLINE, even if
   the file does not end in a line end. */
void sr_lexer_scan(sr_reader *reader);

#endif
