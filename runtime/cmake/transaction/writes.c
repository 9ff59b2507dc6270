#include "runtime/cmake/transaction/writes.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/path.h"

enum { LONGEST_LINE = 16 << 20 };

/* The probe calls this as CMake enters a directory or returns to one, with its source and binary folders. */
#define DIRECTORY_MARK "_sr_now_in_directory"

/* The state of reading one trace. */
typedef struct {
    sr_arena *arena;
    sr_trace_context context; /* With the directories that CMake is in now. */
    sr_writes *writes;
    sr_map written;       /* The set of paths in `writes`. */
    size_t first_unended; /* The writes from here on are of the last command, whose end is not yet known. */
    int depth;            /* How deep in CMake's stack of calls that command is. */
    bool saw_watch;       /* A watch on a variable has been called since it started. */
    int64_t time;         /* When the command that is being read started. */
    sr_strings arguments; /* Its arguments, with lists taken apart. */
} trace_reader;

/* Notes that the current command writes `path`, which is relative to `directory`. It may be NULL. */
static void add_write(trace_reader *in, sr_write_kind kind, const char *directory, const char *path) {
    if (path) {
        sr_write write = {kind, sr_path_collapse(in->arena, directory, path), in->time, INT64_MAX, NULL};
        SR_PUSH(in->arena, *in->writes, write);
        sr_map_mark(in->arena, &in->written, write.path);
    }
}

/* Returns NULL if the command has too few arguments. */
static const char *argument(const trace_reader *in, size_t index) {
    if (index >= in->arguments.count) {
        return NULL;
    }
    return in->arguments.items[index];
}

/* Returns the number of arguments if the keyword is not among them. */
static size_t keyword_index(const trace_reader *in, const char *keyword) {
    size_t index = 0;
    while (index < in->arguments.count && !sr_text_equal(in->arguments.items[index], keyword)) {
        index++;
    }
    return index;
}

static const char *keyword_value(const trace_reader *in, const char *keyword) {
    return argument(in, keyword_index(in, keyword) + 1);
}

/* Notes that the file or folder `source`, which is relative to `directory`, is copied to the absolute `path`.
 */
static void add_copy_as(trace_reader *in, const char *directory, const char *source, const char *path) {
    add_write(in, SR_WRITE_AT_ONCE, "/", path);
    in->writes->items[in->writes->count - 1].original = sr_path_collapse(in->arena, directory, source);
}

/* A copy whose destination is a folder gets the name of its source there. */
static void add_copy(trace_reader *in, const char *directory, const char *source, const char *destination) {
    if (!source || !destination) {
        return;
    }
    const char *path = sr_path_join(in->arena, in->context.binary_directory, destination);
    if (sr_file_is_directory(path)) {
        path = sr_path_join(in->arena, path, sr_path_name(source));
    }
    add_copy_as(in, directory, source, path);
}

/* Of the generator expressions in a path, only $<CONFIG> is understood. Another leaves a path that no file
 * has. */
static void add_generated(trace_reader *in, const char *path) {
    const char *directory = in->context.binary_directory;
    if (!path || !strstr(path, "$<CONFIG>")) {
        add_write(in, SR_WRITE_WHEN_GENERATING, directory, path);
        return;
    }
    SR_EACH(configuration, in->context.configurations) {
        add_write(in, SR_WRITE_WHEN_GENERATING, directory,
                  sr_text_replace(in->arena, path, "$<CONFIG>", *configuration));
    }
}

static void read_configure_file(trace_reader *in) {
    add_copy(in, in->context.source_directory, argument(in, 0), argument(in, 1));
}

static void read_write(trace_reader *in) {
    add_write(in, SR_WRITE_AT_ONCE, in->context.source_directory, argument(in, 1));
}

/* Others may append to the same file, so all of it is CMake's only if this configure has begun it. */
static void read_append(trace_reader *in) {
    const char *path = argument(in, 1);
    if (path && sr_map_find(&in->written, sr_path_collapse(in->arena, in->context.source_directory, path))) {
        read_write(in);
    }
}

static void read_configure(trace_reader *in) {
    add_write(in, SR_WRITE_AT_ONCE, in->context.binary_directory, keyword_value(in, "OUTPUT"));
}

static void read_generate(trace_reader *in) {
    add_generated(in, keyword_value(in, "OUTPUT"));
}

static void read_export(trace_reader *in) {
    add_generated(in, keyword_value(in, "FILE"));
}

static void read_copy_file(trace_reader *in) {
    add_write(in, SR_WRITE_AT_ONCE, in->context.source_directory, argument(in, 2));
}

static void read_copy(trace_reader *in) {
    size_t keyword = keyword_index(in, "DESTINATION");
    for (size_t i = 1; i < keyword; i++) {
        add_copy(in, in->context.source_directory, argument(in, i), argument(in, keyword + 1));
    }
}

static void read_remove(trace_reader *in) {
    for (size_t i = 1; i < in->arguments.count; i++) {
        add_write(in, SR_WRITE_REMOVAL, in->context.source_directory, argument(in, i));
    }
}

static bool is_keyword_of_execute_process(const char *word) {
    static const char *const keywords[] = {"COMMAND",  "COMMAND_*",        "WORKING_DIRECTORY", "TIMEOUT",
                                           "ENCODING", "RESULT*_VARIABLE", "INPUT_FILE",        "OUTPUT_*",
                                           "ERROR_*",  "ECHO_*_VARIABLE"};
    for (size_t i = 0; i < SR_COUNT(keywords); i++) {
        if (sr_text_like(word, keywords[i])) {
            return true;
        }
    }
    return false;
}

/* Reads `cmake -E TOOL SOURCE... DESTINATION`, by which many projects put a header or their input files in
   place. `tool` is the index of that word. */
static void read_cmake_tool(trace_reader *in, const char *directory, size_t tool) {
    const char *name = argument(in, tool);
    size_t last = tool;
    while (argument(in, last + 1) && !is_keyword_of_execute_process(argument(in, last + 1))) {
        last++;
    }
    for (size_t i = tool + 1; i < last; i++) {
        const char *destination = sr_path_join(in->arena, directory, argument(in, last));
        if (sr_text_starts(name, "copy_directory")) {
            add_copy_as(in, directory, argument(in, i), destination);
        } else if (sr_text_starts(name, "copy")) {
            add_copy(in, directory, argument(in, i), destination);
        }
    }
}

static void read_execute_process(trace_reader *in) {
    const char *directory = in->context.binary_directory;
    const char *given = keyword_value(in, "WORKING_DIRECTORY");
    if (given) {
        directory = sr_path_join(in->arena, directory, given);
    }
    add_write(in, SR_WRITE_AT_ONCE, directory, keyword_value(in, "OUTPUT_FILE"));
    read_cmake_tool(in, directory, keyword_index(in, "-E") + 1);
}

static void read_directory_mark(trace_reader *in) {
    if (in->arguments.count == 2) {
        in->context.source_directory = sr_text_copy(in->arena, argument(in, 0));
        in->context.binary_directory = sr_text_copy(in->arena, argument(in, 1));
    }
}

typedef struct {
    const char *name;
    const char *mode; /* Its first argument, or NULL for any. */
    void (*read)(trace_reader *in);
} traced_command;

static const traced_command commands[] = {
    {"configure_file", NULL, read_configure_file},
    {"execute_process", NULL, read_execute_process},
    {"export", NULL, read_export},
    {"file", "APPEND", read_append},
    {"file", "CONFIGURE", read_configure},
    {"file", "COPY", read_copy},
    {"file", "COPY_FILE", read_copy_file},
    {"file", "GENERATE", read_generate},
    {"file", "INSTALL", read_copy},
    {"file", "REMOVE", read_remove},
    {"file", "REMOVE_RECURSE", read_remove},
    {"file", "RENAME", read_copy_file},
    {"file", "WRITE", read_write},
    {DIRECTORY_MARK, NULL, read_directory_mark},
};

/* Whether the call whose name starts at `name` and whose arguments start at `arguments` may be one of the
   commands above. A mode that comes from a variable may be any. */
static bool may_be_traced_call(const char *name, size_t length, const char *arguments) {
    const char *mode = arguments + strspn(arguments, " \t\r\n\"");
    for (size_t i = 0; i < SR_COUNT(commands); i++) {
        const traced_command *command = &commands[i];
        if (strlen(command->name) == length && strncasecmp(name, command->name, length) == 0 &&
            (!command->mode || sr_text_starts(mode, command->mode) || *mode == '$' || *mode == '#')) {
            return true;
        }
    }
    return false;
}

bool sr_writes_are_possible(const char *code) {
    for (const char *open = strchr(code, '('); open; open = strchr(open + 1, '(')) {
        const char *end = open;
        while (end > code && isblank((unsigned char)end[-1])) {
            end--;
        }
        const char *name = end;
        while (name > code && (isalnum((unsigned char)name[-1]) || name[-1] == '_')) {
            name--;
        }
        if (may_be_traced_call(name, (size_t)(end - name), open + 1)) {
            return true;
        }
    }
    return false;
}

/* The trace shows `${LIST}` as one argument, although the command got its elements. */
static sr_strings read_arguments(sr_arena *arena, const cJSON *entry) {
    sr_strings arguments = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(entry, "args")) {
        sr_strings_append(arena, &arguments, sr_text_split(arena, cJSON_GetStringValue(item), ";"));
    }
    return arguments;
}

/* A watch on a variable is called in the middle of the command that reads it, so it does not show that the
   command has ended. CMake gives such a call the highest line number there is. */
static bool is_call_of_watch(const cJSON *entry) {
    const cJSON *line = cJSON_GetObjectItemCaseSensitive(entry, "line");
    return cJSON_IsNumber(line) && line->valuedouble >= INT32_MAX;
}

/* Ends the last command's writes, unless the entry is in the body of a watch that the command has called.
   Such a body is traced if it stands in a traced file, and CMake 3.21 traces its `elseif` wherever it stands.
 */
static void end_last_command(trace_reader *in, const cJSON *entry) {
    const cJSON *frame = cJSON_GetObjectItemCaseSensitive(entry, "frame");
    int depth = 0;
    if (cJSON_IsNumber(frame)) {
        depth = frame->valueint;
    }
    if (in->first_unended < in->writes->count && in->saw_watch && depth > in->depth) {
        return;
    }
    for (; in->first_unended < in->writes->count; in->first_unended++) {
        in->writes->items[in->first_unended].end = in->time;
    }
    in->depth = depth;
    in->saw_watch = false;
}

static void read_entry(trace_reader *in, const cJSON *entry) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "cmd"));
    const cJSON *time = cJSON_GetObjectItemCaseSensitive(entry, "time");
    if (!name || !cJSON_IsNumber(time) || time->valuedouble < 0 || time->valuedouble > 9e9) {
        return;
    }
    if (is_call_of_watch(entry)) {
        in->saw_watch = true;
        return;
    }
    in->time = (int64_t)(time->valuedouble * 1e9);
    end_last_command(in, entry);
    sr_arena scratch = {0};
    in->arguments = (sr_strings){0};
    for (size_t i = 0; i < SR_COUNT(commands); i++) {
        if (strcasecmp(name, commands[i].name) != 0) {
            continue;
        }
        if (in->arguments.count == 0) {
            in->arguments = read_arguments(&scratch, entry);
        }
        if (!commands[i].mode || sr_text_equal(argument(in, 0), commands[i].mode)) {
            commands[i].read(in);
        }
    }
    sr_arena_free(&scratch);
}

void sr_writes_read(sr_arena *arena, FILE *trace, sr_trace_context context, sr_writes *writes) {
    trace_reader in = {.arena = arena, .context = context, .writes = writes, .first_unended = writes->count};
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length = 0; (length = getline(&line, &capacity, trace)) > 0;) {
        if (length <= LONGEST_LINE) {
            cJSON *entry = cJSON_Parse(line);
            read_entry(&in, entry);
            cJSON_Delete(entry);
        }
    }
    free(line);
}
