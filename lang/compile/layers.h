/* The rules files of a run, lowest layer first. */
#ifndef SR_COMPILE_LAYERS_H
#define SR_COMPILE_LAYERS_H

#include "lang/base/diagnostics.h"

enum { SR_MAX_RULES_BYTES = 16 << 20 };

typedef struct {
    const sr_source *source;
    const char *real_path; /* NULL for text that came from no file. */
    const char *directory; /* `rules.dir`: absolute. */
    const char *kind;      /* "site", "user" and so on. */
    uint32_t layer;
    bool shipped;
    bool rules_left_out; /* Only its declarations count. */
    bool examined;       /* It is what `check` or `disasm` was asked about. */
} sr_rules_file;

/* Start one as `sr_layers layers = {.diagnostics = diagnostics};`. */
typedef struct {
    sr_diagnostics *diagnostics;
    SR_VECTOR(sr_rules_file) files;
    sr_rules_file next; /* What the files added from now on have in common. */
} sr_layers;

/* Begins a higher layer. The other fields of `next` stay as they are. */
void sr_layers_open(sr_layers *layers, const char *kind);

/* Adds a file, or the rules files in a folder. A file that is already there moves up to this layer.
   Returns how many it added, and reports what it cannot read. The files in a folder count as found. */
size_t sr_layers_add_path(sr_layers *layers, const char *path, sr_file_origin origin);

/* Adds text that has no file. Its `rules.dir` is `directory`. */
void sr_layers_add_text(sr_layers *layers, const char *name, const char *text, const char *directory);

/* The path itself, or a folder's *.rules files without hidden ones.
   Reports a folder that cannot be listed. */
sr_strings sr_layers_expand(const char *path, sr_diagnostics *diagnostics);

#endif
