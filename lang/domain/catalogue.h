/* What `declare installation` says. The compiler of rules fills the catalogue, and runtime/scorep looks for
   the installations that it names. Nothing here looks at the file system. */
#ifndef SR_DOMAIN_CATALOGUE_H
#define SR_DOMAIN_CATALOGUE_H

#include <stdint.h>

#include "lang/support/source.h"
#include "lang/support/text.h"

/* A part of a glob: either glob text, or the "env.NAME" of a variable whose value stands there as plain
   text. */
typedef struct {
    bool is_environment;
    const char *text;
} sr_glob_piece;

/* One `declare installation GLOB module("NAME")`. */
typedef struct {
    SR_VECTOR(sr_glob_piece) pieces;
    const char *module; /* It has no "*", or as many as the glob. It is NULL if none is declared. */
    sr_span span;
    uint32_t layer;
} sr_catalogue_entry;

/* The entries are in the order of preference: higher layers first, and within one as they are written. */
typedef SR_VECTOR(sr_catalogue_entry) sr_catalogue;

/* Adds an entry at its place in that order. Entries must come lowest layer first. */
void sr_catalogue_add(sr_arena *arena, sr_catalogue *catalogue, sr_catalogue_entry entry);

/* Returns a glob that matches only `text`. */
const char *sr_catalogue_escape(sr_arena *arena, const char *text);

/* Returns how many "*" of a glob are wildcards, which those after a backslash or in brackets are not. */
size_t sr_catalogue_count_stars(const char *glob);

/* Returns `module` with each "*" replaced by what the same "*" of the glob matches in `path`. So the glob
   "/sw/gcc-*-scorep-*" and the module "gcc-*-*" give "gcc-12-8.4" for the path "/sw/gcc-12-scorep-8.4". Where
   a path can be divided in several ways, an earlier "*" takes as much as it can. Returns NULL if the glob
   does not match. */
const char *sr_catalogue_name_module(sr_arena *arena, const char *glob, const char *module, const char *path);

#endif
