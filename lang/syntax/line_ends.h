/* Deciding which line ends close a statement. Private to lang/syntax.

   A statement goes on over a line end inside parentheses, after a comma or the "=" of a list, and before
   or after `and`, `or` and `=>`. So this is one rule, and only its last line end closes it:

       uses mpi
           and not uses cuda =>
           --mpp=mpi

   The decision needs the token after any number of comments and blank lines, which is further than the parser
   can look ahead. That is why it is a pass of its own. */
#ifndef SR_SYNTAX_LINE_ENDS_H
#define SR_SYNTAX_LINE_ENDS_H

#include "lang/syntax/tree.h"

/* Turns each TOKEN_NEWLINE that closes a statement into a TOKEN_END. If parentheses nest deeper than
   SR_MAX_NESTING, it reports that and returns false, and the tokens must not be parsed. */
bool sr_line_ends_mark(sr_tokens *tokens, sr_diagnostics *diagnostics);

#endif
