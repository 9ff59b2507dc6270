/* What the user asks of a session, by the options of the command line or of a golden case. */
#ifndef SR_SESSION_REQUEST_H
#define SR_SESSION_REQUEST_H

#include "lang/compile/layers.h"
#include "runtime/plan/evaluate.h"

/* Rules files as they were when a plan was applied, from the lowest layer up. */
typedef SR_VECTOR(sr_rules_file) sr_saved_rules;

/* One --rules, -e or short form. Each becomes a layer of its own. */
typedef struct {
    bool is_text; /* The argument is the text of rules, and not the path of a file or a folder. */
    /* The text is yet to be made from the argument, which is a short form: "--skip=GLOB", or else what should
       be one of Score-P's options, as in "--thread=omp". */
    bool is_short_form;
    const char *argument;
    /* A relative path starts here, and `rules.dir` in a text is this. NULL stands for the current folder. */
    const char *directory;
    const char *name; /* What messages call a text. NULL stands for "-e". */
    bool is_saved;    /* A path is not read again, and stands for `saved_files`. */
    sr_saved_rules saved_files;
    /* For `apply --keep`: the path of kept rules whose place, and so whose rank, these take; or NULL. */
    const char *replaces;
} sr_extra_rules;

#define SR_SKIP_PREFIX "--skip="

/* A zeroed request is that of a command line without options. */
typedef struct {
    SR_VECTOR(sr_extra_rules) rules; /* The lowest layer comes first. */
    bool no_std;                     /* Of the shipped files, only the declarations count. */
    bool ignores_machine_rules;      /* The site's and the user's rules are left out, as tests need. */
    /* If there are any, they take the place of the shipped rules, the site's and the user's. */
    sr_saved_rules saved_layers;
    sr_plan_request plan;
    const char *config; /* It is the value of --config, or NULL. */
    const char *preset; /* It is the value of --preset, or NULL. */
    sr_strings scorep;  /* These are the values of --scorep. */
    /* Without --scorep, these installations come before those that the environment offers now. */
    sr_strings offered_earlier;
    sr_strings command_options; /* The command's own, to suggest for a short form that is not declared. */
    /* An applied tree has only one candidate. These are its `answers` as in sr_place, or there are none. */
    sr_strings scorep_answers;
} sr_request;

#endif
