/* The checks of `declare installation`. A path that matches nothing may be meant for another machine, so
   these go by its spelling alone. */
#include "lang/compile/linter.h"

static void check_glob(sr_linter *linter, const sr_operand *glob) {
    sr_compared_text compared = {
        .comparison = SR_LIKE, .text = sr_lint_outline(linter->arena, glob, "="), .span = glob->span};
    if (sr_lint_expansion(linter, compared.text, compared.span) || sr_lint_dialect(linter, &compared)) {
        return;
    }
    const char *path = sr_lint_tidy_path(linter->arena, compared.text);
    if (sr_text_ends(path, "/bin") || sr_text_like(path, "*/bin/scorep") ||
        sr_text_like(path, "*/bin/scorep-config")) {
        sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, glob->span,
                "an installation is the folder that holds 'bin'; end the path before that");
    }
}

void sr_lint_installation(sr_linter *linter) {
    check_glob(linter, linter->statement->patterns.items[0]);
    SR_EACH(attribute, linter->statement->attributes) {
        const sr_operand *module = attribute->arguments.items[0];
        const char *name = sr_operand_literal(module);
        if (sr_text_starts(name, "module ") || sr_text_starts(name, "ml ")) {
            sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, module->span,
                    "'module' takes only what follows 'module load'");
        }
    }
}
