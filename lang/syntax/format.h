/* The one layout of a rules file. */
#ifndef SR_SYNTAX_FORMAT_H
#define SR_SYNTAX_FORMAT_H

#include "lang/syntax/tree.h"

/* Lays out a tree that had no syntax errors. It keeps the tokens, the comments and the author's line breaks,
   and sets spaces, indentation, blank lines and the case of keywords.
   Returns NULL if the result would not read back as the same tokens. */
const char *sr_format_tree(sr_arena *arena, const sr_syntax_tree *tree);

#endif
