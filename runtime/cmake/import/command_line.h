/* The words of a compile or link command, as the File API gives them, and where each one comes from. */
#ifndef SR_CMAKE_COMMAND_LINE_H
#define SR_CMAKE_COMMAND_LINE_H

#include <cjson/cJSON.h>

#include "runtime/model/model.h"

typedef enum {
    SR_WORD_GIVEN,    /* The toolchain, the directory, the target or a source gives it. */
    SR_WORD_BY_LINK,  /* It is an option that came with something that the target links. */
    SR_WORD_LINK_ITEM /* It stands in the link's list of libraries, whoever put it there. */
} sr_word_origin;

typedef struct {
    const char *text;
    sr_word_origin origin;
} sr_command_word;

typedef struct {
    sr_language language;
    SR_VECTOR(sr_command_word) words; /* Library folders and run paths are left out. */
    sr_strings sources;               /* The files that are compiled with these words. A link has none. */
} sr_command_line;

/* Reads the command lines of one target. */
typedef struct {
    sr_arena *arena;       /* The words are kept in this. */
    sr_arena *scratch;     /* This may be freed once the target has been read. */
    sr_map *known_words;   /* All targets share this, so that each word is stored once. */
    sr_strings flag_globs; /* A definition or an include folder is kept only if one of these matches it. */
    const cJSON *target;   /* The target's object in the File API's reply. */
    /* For each of the target's backtraces, whether it ends in a command that sets options. It starts empty,
       and is filled when it is first needed. */
    SR_VECTOR(bool) sets_options;
} sr_command_line_reader;

/* Adds to `line` the words of `group`, which is one of the target's "compileGroups". */
void sr_command_line_read_compile(sr_command_line_reader *reader, const cJSON *group, sr_command_line *line);

/* Adds to `line` the words of `link`, which is the target's "link". It may be NULL. */
void sr_command_line_read_link(sr_command_line_reader *reader, const cJSON *link, sr_command_line *line);

/* Returns those of the globs that could match a definition or an include folder. */
sr_strings sr_command_line_preprocessor_globs(sr_arena *arena, sr_strings globs);

#endif
