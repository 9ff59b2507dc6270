/* Running CMake again on a build tree, so that only what was asked for changes. */
#ifndef SR_CMAKE_RECONFIGURE_H
#define SR_CMAKE_RECONFIGURE_H

#include "runtime/cmake/probe/probe.h"

typedef enum {
    SR_TRIAL,  /* It shows what a configure would now make of the tree, and changes no cache entry. */
    SR_CHANGE, /* Its results stay. A trial should have shown that only the changes will make a difference. */
    /* Its results stay if the commands differ from the old ones by nothing but the launcher of a plan. */
    SR_CHANGE_IF_COMMANDS_STAY
} sr_reconfigure_purpose;

typedef struct {
    const char *activity; /* For the tree's `progress`. */
    sr_reconfigure_purpose purpose;
    sr_cache_changes cache_changes;
    /* If set, the probe's recording and the File API's replies are there to be read during `accept`. */
    const sr_probe_request *to_record;
    /* If set, it is called once CMake has succeeded. Returning false, after reporting why, rolls back. */
    bool (*accept)(sr_tree *tree, void *context);
    void *context;
} sr_reconfiguration;

typedef struct {
    bool done;
    bool
        commands_differed; /* It is why SR_CHANGE_IF_COMMANDS_STAY was not done. Nothing has been reported. */
    /* Why it was not done, for the caller to report. NULL if the reason has been reported already. */
    const char *failure;
    const char *errors; /* What CMake wrote to standard error, or NULL if it did not run. */
    int64_t start;      /* When CMake started, by the file system's clock. */
} sr_reconfigure_result;

/* Locks the tree, runs its own CMake on it, and reads the cache again.

   It refuses to let the environment change the cache, as when a package is found that was missing before.
   A failure leaves the tree as it was. So does a trial, which also fills in the tree's `last_trial`, unless
   the project has been edited: then its results stay, as those of the configure that the next build would
   have run.

   Ctrl-C and other signals that end the program take effect only after all that.
   A kill -9 leaves the old cache or the new one, so the files that the changes name must exist beforehand. */
sr_reconfigure_result sr_tree_reconfigure(sr_tree *tree, const sr_reconfiguration *reconfiguration);

/* Reports the result's `failure`, if there is one, and returns whether it was done. */
bool sr_reconfigure_report(const sr_tree *tree, sr_reconfigure_result result);

/* Whether a signal that ends the program is being held back until the reconfigure is over. */
bool sr_reconfigure_is_interrupted(void);

#endif
