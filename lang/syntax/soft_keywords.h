/* Finding the words that are keywords only in certain places. Private to lang/syntax.

   Stored rules may use such a word as the name of a variable, a component or a fact. So the lexer reads it as
   a name, and it becomes a keyword only where no name can stand. In

       under under "src" => under

   only the second word is one. */
#ifndef SR_SYNTAX_SOFT_KEYWORDS_H
#define SR_SYNTAX_SOFT_KEYWORDS_H

#include "lang/syntax/tree.h"

/* Gives each such TOKEN_NAME the kind of its keyword. The ends of statements must be marked already. */
void sr_soft_keywords_mark(sr_tokens *tokens);

/* Returns the kind of token of `word`, which starts with "calls", "defines" or "mentions". `before` are the
   tokens so far, and `rest` is the text after the word and its blanks. The lexer must ask at once, because
   only after the keyword does it read a pattern. */
int sr_soft_keywords_read_evidence(const sr_tokens *before, const char *word, const char *rest);

#endif
