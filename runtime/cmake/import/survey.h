/* What the probe saw inside CMake: directories, variables, and targets with their raw properties. */
#ifndef SR_CMAKE_SURVEY_H
#define SR_CMAKE_SURVEY_H

#include "runtime/model/model.h"

typedef struct sr_survey_directory {
    const char *source; /* Absolute. */
    const struct sr_survey_directory *parent;
    size_t index;
    sr_map imported; /* From name to target: those created here. */
    sr_map aliases;  /* From an alias that is visible here to its target's name. */
    /* From name to value or NULL: the ordinary variables at its end. Directories that agree share one. */
    const sr_map *values;
    sr_map assignments; /* From name to the last sr_survey_assignment here, in any function. */
} sr_survey_directory;

typedef struct {
    const char *value; /* NULL if it was unset. */
    bool by_package;   /* A package's configuration file made it. */
} sr_survey_assignment;

typedef struct {
    const char *name;
    const sr_survey_directory *directory;
    size_t index;
    bool imported;
    sr_map properties; /* From name to text, with generator expressions. What is absent was not recorded. */
} sr_survey_target;

typedef struct {
    sr_compiler identity;
    const char *frontend;
    const char *wrapper_flag, *wrapper_separator; /* What "LINKER:" in a link option turns into. */
    sr_strings implicit_libraries;                /* The compiler links these by itself. */
    sr_strings runtime_libraries;                 /* CMake links these for the language. */
} sr_survey_compiler;

typedef struct {
    SR_VECTOR(sr_survey_directory *) directories; /* The top first, and a parent before its children. */
    SR_VECTOR(sr_survey_target *) targets;
    sr_map global_targets;    /* From name to target: the project's own, and globally imported ones. */
    sr_map addresses;         /* From "::@(0x...)" to directory. */
    sr_map compilers;         /* From language to sr_survey_compiler. */
    sr_strings top_variables; /* The names of the top directory's variables. */
    const char *platform;
} sr_survey;

/* Reads the probe's output, changing `text` and keeping pointers into it. Returns false if it is damaged. */
bool sr_survey_parse(sr_arena *arena, char *text, sr_survey *survey);

/* The target that a name or an alias stands for in a directory, or NULL. */
const sr_survey_target *sr_survey_find(const sr_survey *survey, const sr_survey_directory *directory,
                                       const char *name);

/* The raw property, or "". */
const char *sr_survey_property(const sr_survey_target *target, const char *name);

#endif
