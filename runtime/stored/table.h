/* A file that maps keys to lists of words, in which one key can be looked up without reading the others. The
   launcher runs once for every source, so reading a whole plan each time would take quadratic time.

   After a heading, there is a line for each key, sorted by bytes, and then a last line. Tabs divide the key
   and its words. A tab, a line break and a backslash within them are written \t, \n and \\. */
#ifndef SR_STORED_TABLE_H
#define SR_STORED_TABLE_H

#include "lang/support/map.h"

/* The lines between the heading and the last line. A zeroed table is empty. */
typedef struct {
    const char *start, *end;
} sr_table;

/* A table that is being put together. Start one as `sr_table_draft draft = {.arena = arena};`. */
typedef struct {
    sr_arena *arena;
    sr_strings lines;
} sr_table_draft;

/* Adds a key, which must not have been added with other words. */
void sr_table_add(sr_table_draft *draft, const char *key, sr_strings words);
void sr_table_add_word(sr_table_draft *draft, const char *key, const char *word);

/* Returns the contents of the table's file. */
const char *sr_table_format(sr_table_draft *draft);

/* Makes `table` refer to `bytes`. Returns false, and leaves it empty, if they are no whole table. */
bool sr_table_parse(const char *bytes, size_t length, sr_table *table);

/* The same for a file of at most 1 GiB, which stays mapped into memory until the process ends. */
bool sr_table_open(const char *path, sr_table *table);

/* Finds a key in logarithmic time. Returns false, and leaves `words` empty, if the table lacks it. */
bool sr_table_find(sr_arena *arena, sr_table table, const char *key, sr_strings *words);

/* Returns the words of a key, or none if the table lacks it. */
sr_strings sr_table_words(sr_arena *arena, sr_table table, const char *key);

/* Returns the first word of a key, or NULL. */
const char *sr_table_word(sr_arena *arena, sr_table table, const char *key);

/* Returns the keys that start with `prefix`, in order. */
sr_strings sr_table_keys(sr_arena *arena, sr_table table, const char *prefix);

/* Returns those keys that start with `prefix` and have other words in the two tables, or are only in one. */
sr_strings sr_table_differing_keys(sr_arena *arena, sr_table left, sr_table right, const char *prefix);

#endif
