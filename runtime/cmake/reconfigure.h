/* Running CMake again on a build tree, so that a failure leaves the tree as it was. */
#ifndef SR_CMAKE_RECONFIGURE_H
#define SR_CMAKE_RECONFIGURE_H

#include "runtime/cmake/probe.h"
#include "runtime/cmake/query.h"

/* What became of a reconfigure. */
typedef struct {
    sr_inputs inputs;   /* The files that CMake read. Set before `accept`. */
    int64_t start;      /* When CMake started, by the file system's clock. Set before `accept`. */
    const char *errors; /* What CMake wrote to standard error, if it ran. */
    /* Although nothing had been edited, a survey came to other commands than the tree had. */
    bool commands_differed;
} sr_reconfiguration_report;

typedef struct {
    const char *activity; /* For the tree's `progress`. */
    sr_strings arguments; /* Changes to the cache: "-DNAME:TYPE=VALUE" and "-UNAME". */
    /* If set, it is called once CMake has succeeded. Returning false, after reporting why, rolls back. */
    bool (*accept)(sr_tree *tree, void *context);
    /* If set, it is called before the cache is rolled back, to put back the caller's own files. */
    void (*undo)(sr_tree *tree, void *context);
    void *context; /* For both. */
    /* If set, the probe's survey and the File API's code model are there to be read during `accept`. */
    const sr_probe_request *survey;
    sr_reconfiguration_report *report; /* Filled in, if set. */
} sr_reconfiguration;

/* Locks the tree, runs its own CMake on it, and reads the cache again.

   It refuses to let the environment change the tree, as when a package is found that was missing before.
   Unless the project was edited, headers that CMake rewrote are put back; so is the cache, after a survey.
   After any failure it reports, with CMake's own error, restores the cache and returns false. If CMake had
   begun to rewrite the build files by then, the next build regenerates them from the restored cache.

   Ctrl-C and other signals that end the program take effect only after `accept` or the rollback.
   A kill -9 leaves the old cache or the new one, so the files that `arguments` name must exist beforehand. */
bool sr_tree_reconfigure(sr_tree *tree, const sr_reconfiguration *reconfiguration);

#endif
