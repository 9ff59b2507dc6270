/* What the user has asked of an applied tree. With the project itself, it is all that a plan is worked out
   from, so the build comes to the same plan in any shell and after any edit to the site's rules. */
#ifndef SR_APPLIED_REQUEST_H
#define SR_APPLIED_REQUEST_H

#include "runtime/session/request.h"

typedef struct {
    /* These are the options of `apply`, but for --preset, which the cache remembers. Each path in them is
       absolute or has its folder. They hold the saved text of all rules but the project's own. */
    sr_request options;
    const char *directory; /* It is where `apply` ran. Relative paths in the rules' outputs start there. */
    sr_map environment;    /* It maps each "env.NAME" that the rules read to its value, or to NULL. */
    /* It is the scorep-config of the installation that the first plan was made for, or NULL before that.
       Later plans have no other choice. */
    const char *installation;
    const char *superbuild;   /* It is the tree that has handed this request down, or NULL. */
    sr_strings related_trees; /* These are the other trees of that superbuild. */
} sr_applied_request;

/* Returns the contents of the request's file. */
const char *sr_applied_request_format(sr_arena *arena, const sr_applied_request *request);

/* Reads such contents. Returns false, and leaves `request` empty, if they are damaged. */
bool sr_applied_request_parse(sr_arena *arena, const char *bytes, size_t length, sr_applied_request *request);

/* The same for the file `name` in the plan's folder of the tree `build`. It may have at most 256 MiB. */
bool sr_applied_request_read(sr_arena *arena, const char *build, const char *name,
                             sr_applied_request *request);

#endif
