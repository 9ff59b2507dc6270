/* Whether a compiler fits an installation: the `compiler` patterns of a declared family. */
#include <string.h>

#include "runtime/scorep/compiler.h"
#include "runtime/scorep/state.h"

/* A compiler that the installation was built with. */
typedef struct {
    sr_known_compiler compiler;
    bool only_as_file; /* So for a wrapper: another one around the same compiler links another library. */
} offer;

typedef SR_VECTOR(offer) offers;

/* Summaries give no version for Fortran, but they do for the same vendor's C compiler beside it. */
static const char *version_nearby(const struct sr_installation_state *state, size_t section, const char *id) {
    SR_EACH(line, state->summary) {
        if (line->section == section) {
            sr_known_compiler other = sr_compiler_parse(state->arena, line->value);
            if (other.version && sr_text_equal(other.id, id)) {
                return other.version;
            }
        }
    }
    return NULL;
}

static sr_known_compiler compiler_in_line(const struct sr_installation_state *state,
                                          const sr_summary_line *line) {
    sr_known_compiler compiler = sr_compiler_parse(state->arena, line->value);
    if (compiler.id && !compiler.version) {
        compiler.version = version_nearby(state, line->section, compiler.id);
    }
    return compiler;
}

static sr_known_compiler compiler_from_config(const sr_installation *installation, const char *option) {
    sr_arena *arena = installation->state->arena;
    sr_outcome outcome = sr_scorep_ask_one(arena, installation->config_program, option);
    size_t length = outcome.problem ? 0 : strcspn(outcome.output, "\n");
    return sr_compiler_parse(arena, sr_text_slice(arena, outcome.output, length));
}

static offers offers_of(const sr_installation *installation, sr_strings patterns) {
    const struct sr_installation_state *state = installation->state;
    offers found = {0};
    bool summary_tells = false;
    SR_EACH(pattern, patterns) {
        offer next = {.only_as_file = **pattern == '='};
        const char *labels = *pattern + (next.only_as_file ? 1 : 0);
        const sr_summary_line *line = sr_summary_find(state->arena, &state->summary, labels);
        if (line) {
            summary_tells = true;
            next.compiler = compiler_in_line(state, line);
        } else if (sr_text_starts(labels, "--") && !summary_tells) {
            next.compiler = compiler_from_config(installation, labels);
        }
        if (next.compiler.path) {
            SR_PUSH(state->arena, found, next);
        }
    }
    return found;
}

static const char *known_text(const char *text) {
    return text && *text ? text : NULL;
}

const char *sr_scorep_misfit(const sr_installation *installation, sr_strings patterns,
                             sr_known_compiler wanted) {
    sr_arena *arena = installation->state->arena;
    offers found = offers_of(installation, patterns);
    if (found.count == 0) {
        return "it was built without such a compiler";
    }
    wanted = (sr_known_compiler){wanted.path, known_text(wanted.id), known_text(wanted.version)};
    SR_EACH(next, found) {
        if (!next->only_as_file) {
            sr_compiler_identify(arena, &next->compiler);
            sr_compiler_identify(arena, &wanted);
        }
        /* One path is not yet one compiler: it may have been upgraded, or wrap whichever module is loaded. */
        bool fits = sr_compiler_same_file(arena, &wanted, &next->compiler)
                        ? !sr_compiler_differs(&wanted, &next->compiler)
                        : !next->only_as_file && sr_compiler_same_release(&wanted, &next->compiler);
        if (fits) {
            return NULL;
        }
    }
    return sr_text_format(arena, "it was built with %s, not %s",
                          sr_compiler_describe(arena, &found.items[0].compiler),
                          sr_compiler_describe(arena, &wanted));
}
