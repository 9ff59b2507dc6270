/* Reading a rules file into a syntax tree.

   There are three passes. The lexer (lexer.l) cuts the whole file into tokens. Then line_ends.c decides which
   line ends close a statement. Last, the parser (parser.y) builds the statements, with nodes.c and operands.c
   making the nodes, and unexpected.c wording its errors. */
#ifndef SR_SYNTAX_PARSE_H
#define SR_SYNTAX_PARSE_H

#include "lang/syntax/tree.h"

/* Reports every syntax error, and returns a tree of all that could be understood. The tree is never NULL, and
   lives in the arena of `diagnostics`. */
sr_syntax_tree *sr_syntax_parse(const sr_source *source, sr_diagnostics *diagnostics);

#endif
