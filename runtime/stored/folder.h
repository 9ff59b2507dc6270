/* The folder BUILD/.scorep-rules/apply, through which the three parts of an applied plan work together.

   The program writes the request, the plan, the hook and the launcher. The hook runs in every configure, and
   leaves what the program needs to work out the plan again. The launcher runs in the build. docs/apply.md
   lists these files for users. Their forms are a stored format: later releases must be able to read them. */
#ifndef SR_STORED_FOLDER_H
#define SR_STORED_FOLDER_H

#include "lang/support/text.h"

/* The folder itself, from the top of the build tree. */
#define SR_STORED_FOLDER ".scorep-rules/apply"

/* The program writes these. */
#define SR_STORED_REQUEST "request" /* What the user asked for. */
#define SR_STORED_EXTERNAL_REQUEST                                                                           \
    "external-request"                  /* What is asked of a superbuild's external projects.                \
                                         */
#define SR_STORED_PLAN "plan"           /* See plan.h. */
#define SR_STORED_LIBRARIES "libraries" /* What other trees need to link this one's libraries. */
#define SR_STORED_PROGRAM "program"     /* The path of scorep-rules. */
#define SR_STORED_PRELOAD "preload"     /* The folder of the libraries that foreign hosts preload. */
#define SR_STORED_LAUNCHER "launcher"
#define SR_STORED_HOOK "plan-2.cmake" /* The script that a configure includes. */
/* The rest of the hook. CMake makes no build depend on the files in a folder of this name. */
#define SR_STORED_SCRIPTS "CMakeTmp"

/* The hook writes these at every configure. */
#define SR_STORED_CONFIGURED "configured"
#define SR_STORED_RECORDING SR_STORED_CONFIGURED "/recording" /* The probe's output. */
#define SR_STORED_WATCHED SR_STORED_CONFIGURED "/watched"     /* The names that the probe looked for. */
#define SR_STORED_RULES SR_STORED_CONFIGURED "/build-rules"   /* How the project compiles and links. */

/* CMake leaves its code model in this folder, which is named from the top of the build tree. */
#define SR_STORED_REPLIES ".cmake/api/v1/reply"

/* While this file exists, Ninja runs CMake before it builds. hook.cmake says how. */
#define SR_STORED_REGENERATE "regenerate"

/* build.ninja depends on this empty file, and through it on the first step of the build. */
#define SR_STORED_TRIGGER "trigger"

/* The word that ends the launcher's own arguments in a command of the build. */
#define SR_STORED_LAUNCHER_END "--then-run"

/* Returns the path of the file `name` in the folder of the tree `build`. */
const char *sr_stored_path(sr_arena *arena, const char *build, const char *name);

/* Gives a file these contents, and makes its folder. A file that has them already keeps its time, because
   the build looks at that. Any other is replaced whole, and a link is not followed. On failure the reason is
   in errno. */
bool sr_stored_update(const char *path, const char *bytes, size_t length);

/* The same for a small text that can be worked out again, so that there is no need to wait for the disk. */
bool sr_stored_note(const char *path, const char *text);

/* Returns the hash of a text, as 16 digits. */
const char *sr_stored_hash(sr_arena *arena, const char *text);

/* Returns the hash of a file's contents, or else "absent" or "unreadable", as a pipe is. */
const char *sr_stored_hash_file(sr_arena *arena, const char *path);

/* Returns a hash that changes whenever one of the files is written, made or removed. It reads none. */
const char *sr_stored_stamp_files(sr_arena *arena, sr_strings paths);

/* Returns a hash of all that a plan is worked out from: the File API's code model in the tree `build`, and
   the contents of the files `inputs`. While it stays the same, so does the plan. */
const char *sr_stored_fingerprint(sr_arena *arena, const char *build, sr_strings inputs);

#endif
