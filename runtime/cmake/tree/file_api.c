#include "runtime/cmake/tree/file_api.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"

enum { LARGEST_REPLY = 1 << 30 };

static const char *api_path(sr_arena *arena, const sr_tree *tree, const char *folder, const char *name) {
    return sr_text_format(arena, "%s/.cmake/api/v1/%s%s", tree->build_directory, folder, name);
}

static const char *client_name(sr_query_owner owner) {
    return owner == SR_QUERY_OF_APPLIED_PLAN ? "client-scorep-rules-apply" : "client-scorep-rules";
}

bool sr_file_api_place(const sr_tree *tree, sr_query_owner owner) {
    sr_arena *arena = tree->arena;
    const char *folder = api_path(arena, tree, "query/", client_name(owner));
    return sr_file_remove_tree(folder) && sr_file_make_directories(folder) &&
           sr_file_write(sr_path_join(arena, folder, "cmakeFiles-v1"), "", 0) &&
           sr_file_write(sr_path_join(arena, folder, "codemodel-v2"), "", 0);
}

/* Parses the file `name` of the reply. On failure errno is the reason, or 0 if the file is not JSON. */
static cJSON *parse_file(const sr_tree *tree, const char *name) {
    sr_arena scratch = {0};
    const char *text = sr_file_read(&scratch, api_path(&scratch, tree, "reply/", name), LARGEST_REPLY, NULL);
    int reason = errno;
    cJSON *reply = NULL;
    if (text) {
        reply = cJSON_Parse(text);
        reason = 0;
    }
    sr_arena_free(&scratch);
    errno = reason;
    return reply;
}

/* Parses the newest index of the replies, which is the one whose name sorts last. Returns NULL on failure. */
static cJSON *parse_index(const sr_tree *tree) {
    sr_strings names = {0};
    sr_file_list(tree->arena, api_path(tree->arena, tree, "reply", ""), &names);
    for (size_t i = names.count; i > 0; i--) {
        if (sr_text_like(names.items[i - 1], "index-*.json")) {
            return parse_file(tree, names.items[i - 1]);
        }
    }
    return NULL;
}

/* Whether anyone else has asked for the replies. Queries can also come from the project or from the user's
   configuration, so only the index can tell. */
static bool replies_serve_others(const sr_tree *tree, sr_query_owner owner) {
    cJSON *index = parse_index(tree);
    if (!index) {
        return false;
    }
    const cJSON *clients = sr_file_api_member(index, "reply");
    const cJSON *ours = sr_file_api_member(clients, client_name(owner));
    int our_clients = 0;
    const cJSON *client = NULL;
    cJSON_ArrayForEach(client, clients) {
        if (sr_text_starts(client->string ? client->string : "", client_name(SR_QUERY_OF_ONE_RUN))) {
            our_clients++;
        }
    }
    bool others = !ours || cJSON_GetArraySize(clients) > our_clients ||
                  cJSON_GetArraySize(sr_file_api_member(index, "objects")) > cJSON_GetArraySize(ours);
    cJSON_Delete(index);
    return others;
}

void sr_file_api_withdraw(const sr_tree *tree, sr_query_owner owner) {
    sr_file_remove_tree(api_path(tree->arena, tree, "query/", client_name(owner)));
    const char *folder = api_path(tree->arena, tree, "query", "");
    if (rmdir(folder) == 0 && !replies_serve_others(tree, owner)) {
        sr_file_remove_tree(api_path(tree->arena, tree, "reply", ""));
    }
    do {
        folder = sr_path_parent(tree->arena, folder);
    } while (rmdir(folder) == 0 && !sr_text_ends(folder, "/.cmake"));
}

cJSON *sr_file_api_read_file(const sr_tree *tree, const char *name) {
    cJSON *reply = parse_file(tree, name);
    if (!reply) {
        const char *reason = "it is not complete; is the disk full?";
        if (errno) {
            reason = strerror(errno);
        }
        sr_fail(tree->diagnostics, "cannot read CMake's reply %s: %s",
                api_path(tree->arena, tree, "reply/", name), reason);
    }
    return reply;
}

const cJSON *sr_file_api_member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *sr_file_api_text(const cJSON *object, const char *name) {
    const cJSON *member = sr_file_api_member(object, name);
    return cJSON_IsString(member) ? member->valuestring : "";
}

size_t sr_file_api_index(const cJSON *object, const char *name) {
    const cJSON *member = sr_file_api_member(object, name);
    if (!cJSON_IsNumber(member) || member->valueint < 0) {
        return SIZE_MAX;
    }
    return (size_t)member->valueint;
}

/* Returns the name of the file with the reply to a query such as "codemodel-v2", whoever asked, or "". */
static const char *find_reply(const sr_tree *tree, const char *query) {
    cJSON *index = parse_index(tree);
    const char *file = "";
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, sr_file_api_member(index, "objects")) {
        const char *name = sr_file_api_text(object, "jsonFile");
        if (sr_text_starts(name, query) && name[strlen(query)] == '-') {
            file = sr_text_copy(tree->arena, name);
        }
    }
    cJSON_Delete(index);
    return file;
}

bool sr_file_api_has_code_model(const sr_tree *tree) {
    return *find_reply(tree, "codemodel-v2") && *find_reply(tree, "cmakeFiles-v1");
}

cJSON *sr_file_api_read_reply(const sr_tree *tree, const char *query) {
    const char *file = find_reply(tree, query);
    if (!*file) {
        sr_fail(tree->diagnostics, "CMake wrote no reply to the query %s in '%s'; is the disk full?", query,
                tree->shown_path);
        return NULL;
    }
    return sr_file_api_read_file(tree, file);
}

bool sr_file_api_read_inputs(const sr_tree *tree, sr_inputs *inputs) {
    cJSON *reply = sr_file_api_read_reply(tree, "cmakeFiles-v1");
    sr_map seen = {0};
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, sr_file_api_member(reply, "inputs")) {
        const char *path = sr_path_join(tree->arena, tree->source_directory, sr_file_api_text(file, "path"));
        if (sr_map_mark(tree->arena, &seen, path)) {
            bool generated = cJSON_IsTrue(sr_file_api_member(file, "isGenerated"));
            SR_PUSH(tree->arena, *inputs,
                    (sr_input){.path = sr_map_intern(tree->arena, &seen, path),
                               .generated = generated,
                               .garbled = !generated && !sr_file_exists(path)});
        }
    }
    bool read = reply != NULL;
    cJSON_Delete(reply);
    return read;
}
