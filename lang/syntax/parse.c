#include "lang/syntax/parse.h"

#include "lang/syntax/lexer.h"
#include "lang/syntax/line_ends.h"
#include "lang/syntax/soft_keywords.h"

#include "parser.h"

sr_syntax_tree *sr_syntax_parse(const sr_source *source, sr_diagnostics *diagnostics) {
    sr_syntax_tree *tree = SR_NEW(diagnostics->arena, sr_syntax_tree);
    tree->source = source;
    sr_reader reader = {.arena = diagnostics->arena,
                        .diagnostics = diagnostics,
                        .tree = tree,
                        .errors_before = diagnostics->errors,
                        .current = {TOKEN_END, {source, 0, 0}}};
    sr_lexer_scan(&reader);
    if (sr_line_ends_mark(&tree->tokens, diagnostics)) {
        sr_soft_keywords_mark(&tree->tokens);
        sr_yyparse(&reader);
    }
    if (sr_reader_has_too_many_errors(&reader)) {
        sr_fail(diagnostics, "stopped reading '%s' after %d errors; is it a rules file?", source->name,
                SR_MAX_SYNTAX_ERRORS);
    }
    return tree;
}
