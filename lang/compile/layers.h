/* The rules files of a run. They come in layers, such as the shipped rules, the site's and the user's. A
   higher layer can override and disable the rules of a lower one. */
#ifndef SR_COMPILE_LAYERS_H
#define SR_COMPILE_LAYERS_H

#include "lang/support/diagnostics.h"

enum { SR_MAX_RULES_BYTES = 16 << 20 };

/* One rules file, and the part that it plays in the run. */
typedef struct {
    const sr_source *source;
    const char *real_path; /* Its path with links resolved, or NULL for text that came from no file. */
    const char *directory; /* The value of `rules.dir` in it. */
    const char *kind;      /* What its layer is called, such as "site" or "user". */
    uint32_t layer;        /* A higher layer has a higher number. */
    bool shipped;          /* It is one of the files in stdrules/, or a copy of one. */
    bool rules_left_out;   /* Only its declarations count, as for the shipped files under --no-std. */
    bool examined;         /* It is what `check` or `disasm` was asked about. */
} sr_rules_file;

/* Start one as `sr_layers layers = {.diagnostics = diagnostics};`. */
typedef struct {
    sr_diagnostics *diagnostics;
    SR_VECTOR(sr_rules_file) files; /* The lowest layer comes first. */
    sr_rules_file next;             /* What the files added from now on have in common. */
} sr_layers;

/* Begins a higher layer. The other fields of `next` stay as they are. */
void sr_layers_open(sr_layers *layers, const char *kind);

/* Adds a file, or the rules files in a folder, to the current layer, and reports what it cannot read. A file
   that is already there moves up to this layer. `origin` applies to `path` itself, so the files in a folder
   must be regular ones. Returns how many files the path stands for. */
size_t sr_layers_add_path(sr_layers *layers, const char *path, sr_file_origin origin);

/* Adds text that has no file. Its `rules.dir` is `directory`. */
void sr_layers_add_text(sr_layers *layers, const char *name, const char *text, const char *directory);

/* Returns the files that a path stands for. These are a folder's *.rules files, sorted and without hidden
   ones, or else the path itself. Reports a folder that cannot be listed. */
sr_strings sr_layers_expand(const char *path, sr_diagnostics *diagnostics);

#endif
