/* Asking CMake's File API, and finding its replies. */
#ifndef SR_CMAKE_FILE_API_H
#define SR_CMAKE_FILE_API_H

#include <cjson/cJSON.h>

#include "runtime/cmake/tree/tree.h"

/* A query is there for one reconfigure, or for as long as a plan is applied. */
typedef enum { SR_QUERY_OF_ONE_RUN, SR_QUERY_OF_APPLIED_PLAN } sr_query_owner;

/* Asks the next configure for its code model and the list of its inputs. On failure the reason is in errno.
 */
bool sr_file_api_place(const sr_tree *tree, sr_query_owner owner);

/* Removes our query, and the replies too unless someone else has asked for any. */
void sr_file_api_withdraw(const sr_tree *tree, sr_query_owner owner);

/* Whether the last configure has answered such a query. */
bool sr_file_api_has_code_model(const sr_tree *tree);

/* Parses one file of the reply, for the caller to cJSON_Delete. Reports and returns NULL on failure. */
cJSON *sr_file_api_read_file(const sr_tree *tree, const char *name);

/* Parses the reply to one query, such as "codemodel-v2", for the caller to cJSON_Delete. Reports and returns
   NULL on failure. */
cJSON *sr_file_api_read_reply(const sr_tree *tree, const char *query);

/* A member of an object, or NULL. `object` may be NULL. */
const cJSON *sr_file_api_member(const cJSON *object, const char *name);

/* A member that is a string, or "". */
const char *sr_file_api_text(const cJSON *object, const char *name);

/* A member that is an index into some list, or SIZE_MAX if there is none. */
size_t sr_file_api_index(const cJSON *object, const char *name);

typedef struct {
    const char *path; /* Absolute. */
    bool generated;   /* It lies in the build tree. */
    bool garbled;     /* It is the user's, but its name is not UTF-8 and was lost, so edits cannot be seen. */
} sr_input;

typedef SR_VECTOR(sr_input) sr_inputs;

/* The files that the last configure read, each once. Reports and returns false on failure. */
bool sr_file_api_read_inputs(const sr_tree *tree, sr_inputs *inputs);

#endif
