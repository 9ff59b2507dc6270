/* Reading what `nm` prints into the little that is kept of it. Private to runtime/evidence. */
#ifndef SR_EVIDENCE_LISTING_H
#define SR_EVIDENCE_LISTING_H

#include "runtime/evidence/request.h"

/* A symbol that a rule asks about. */
typedef struct {
    const char *name;     /* As the linker knows it, without a version. */
    const char *readable; /* It is demangled, or else the same. */
} sr_symbol;

typedef SR_VECTOR(sr_symbol) sr_symbols;

/* A digest stands for a symbol's name where only equality matters. It is this many bytes, and none is NUL. */
enum { SR_DIGEST_LENGTH = 8 };

/* Code that a link takes whole or not at all: an object file, a member of an archive, or a shared library. */
typedef struct {
    const char *member;        /* Its name in an archive, or else "". */
    sr_symbols calls, defines; /* Only those that match a glob of the request. */
    /* The digests of all symbols that it refers to, and of all that it defines, each list as one text. */
    const char *needs, *provides;
    /* These are for members.c: the last link that could take it and that did, and its place in that one. */
    uint32_t offered_to, taken_by, rank;
} sr_code_unit;

typedef SR_VECTOR(sr_code_unit) sr_code_units;

/* What `nm -A -P -g -p` has printed for some files. */
typedef struct {
    sr_strings paths;      /* The files, as they were given. */
    const char *mangled;   /* Its output. */
    const char *demangled; /* Its output with -C too. It may be NULL. */
    sr_strings ignored;    /* The globs of the symbols that these files do not count as having. */
} sr_listing;

/* Fills `units`, which has an entry for each path. Returns NULL, or what is wrong with the listing. */
const char *sr_listing_read(sr_arena *arena, sr_listing listing, const sr_evidence_request *request,
                            sr_code_units *units);

/* Writes the digest of a name, without a NUL after it. */
void sr_listing_digest(const char *name, char digest[SR_DIGEST_LENGTH]);

/* Returns the index of the first glob that matches the symbol, or their number. A glob may match the name,
   the readable name, or that without its parameters. */
size_t sr_symbol_match(sr_symbol symbol, sr_strings globs);

#endif
