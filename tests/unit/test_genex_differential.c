/* Seeded random projects, whose imported links must be those that CMake's own File API reports.
   It needs CMake 4.2 or later, as `cmake` or in $CMAKE. A number on the command line is how many to try. */
#include <stdio.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/import/import.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/system/process.h"
#include "tests/unit/unit.h"

enum { TARGETS = 60, PROJECTS = 4, SKIPPED = 77 };

typedef struct {
    sr_buffer text;
    uint64_t state;
    unsigned targets; /* How many exist so far. */
} writer;

static unsigned below(writer *out, size_t limit) {
    out->state = out->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((out->state >> 33) % limit);
}

/* In a form, %c is a condition, %w a word, %v a version, %n a number, %l a list of links, %i one link, and
   %t a target. The first forms of each kind hold no others, and so end the recursion. */
static const char *const conditions[] = {"0",
                                         "1",
                                         "$<CONFIG:Debug>",
                                         "$<CONFIG:release,MinSizeRel>",
                                         "$<PLATFORM_ID:Darwin,Linux>",
                                         "$<C_COMPILER_ID:GNU,Intel>",
                                         "$<CXX_COMPILER_ID:GNU>",
                                         "$<TARGET_EXISTS:absent>",
                                         "$<TARGET_EXISTS:%t>",
                                         "$<BOOL:%w>",
                                         "$<NOT:%c>",
                                         "$<AND:%c,%c>",
                                         "$<OR:%c,%c,%c>",
                                         "$<IF:%c,%c,%c>",
                                         "$<STREQUAL:%w,%w>",
                                         "$<EQUAL:%n,%n>",
                                         "$<IN_LIST:%w,%w;%w;%w>",
                                         "$<VERSION_LESS:%v,%v>",
                                         "$<VERSION_GREATER_EQUAL:%v,%v>",
                                         "$<VERSION_EQUAL:%v,%v>",
                                         "$<C_COMPILER_VERSION:%v>",
                                         "$<BOOL:$<TARGET_PROPERTY:%t,SWITCH>>",
                                         "$<STREQUAL:$<TARGET_PROPERTY:%t,TYPE>,STATIC_LIBRARY>"};
static const char *const words[] = {"",
                                    "ON",
                                    "off",
                                    "N",
                                    "0",
                                    "00",
                                    "x-NOTFOUND",
                                    "notfound",
                                    "Debug",
                                    "$<CONFIG>",
                                    "$<PLATFORM_ID>",
                                    "$<LOWER_CASE:%w>",
                                    "$<UPPER_CASE:%w>",
                                    "$<IF:%c,%w,%w>",
                                    "$<%c:%w>",
                                    "$<TARGET_PROPERTY:%t,SWITCH>"};
static const char *const versions[] = {"1", "1.0", "1.10", "1.9.1", "01.9", "$<C_COMPILER_VERSION>"};
static const char *const numbers[] = {"0", "8", "010", "0x8", "-8", "+8", "0b1000"};
static const char *const items[] = {"one",           "two", "/opt/libthree.so",
                                    "Outside::four", "%t",  "$<TARGET_NAME_IF_EXISTS:%t>"};
static const char *const lists[] = {"%i",
                                    "%i;%i",
                                    "$<TARGET_NAME_IF_EXISTS:absent>",
                                    "$<%c:%l>",
                                    "$<%c:%l>",
                                    "$<%c:%l;%l>",
                                    "$<IF:%c,%l,%l>",
                                    "$<BUILD_INTERFACE:%l>",
                                    "$<BUILD_LOCAL_INTERFACE:%l>",
                                    "$<INSTALL_INTERFACE:%l>",
                                    "$<REMOVE_DUPLICATES:%l;%l>",
                                    "$<FILTER:%i;%i;%i,EXCLUDE,^t[0-9]*[12]$>",
                                    "$<FILTER:%i;%i;%i,INCLUDE,^(\\\\t|x{2})+[0-1-3]>",
                                    "$<JOIN:%i;%i,$<SEMICOLON>>",
                                    "$<GENEX_EVAL:$<TARGET_PROPERTY:%t,EXTRA>>",
                                    "lib$<%c:x>$<IF:%c,y,z>",
                                    "$<LINK_LIBRARY:DEFAULT,%i>"};

static void write_form(writer *out, const char *form, unsigned depth);

static void write_kind(writer *out, char kind, unsigned depth) {
    static const struct {
        char kind;
        const char *const *forms;
        size_t count, simple;
    } kinds[] = {{'c', conditions, SR_COUNT(conditions), 9}, {'w', words, SR_COUNT(words), 11},
                 {'v', versions, SR_COUNT(versions), 6},     {'n', numbers, SR_COUNT(numbers), 7},
                 {'i', items, SR_COUNT(items), 6},           {'l', lists, SR_COUNT(lists), 3}};
    if (kind == 't') {
        const char *space = below(out, 2) ? "Demo::" : "";
        sr_buffer_print(&out->text, "%st%u", space, below(out, out->targets));
    }
    for (size_t i = 0; i < SR_COUNT(kinds); i++) {
        if (kinds[i].kind == kind) {
            write_form(out, kinds[i].forms[below(out, depth < 4 ? kinds[i].count : kinds[i].simple)],
                       depth + 1);
        }
    }
}

static void write_form(writer *out, const char *form, unsigned depth) {
    for (; *form; form++) {
        if (*form == '%') {
            write_kind(out, *++form, depth);
        } else {
            sr_buffer_add_char(&out->text, *form);
        }
    }
}

static void write_target(writer *out) {
    static const char *const forms[] = {
        "set_property(TARGET ${t} APPEND PROPERTY LINK_LIBRARIES \"%l\" \"%l\")\n",
        "set_property(TARGET ${t} APPEND PROPERTY INTERFACE_LINK_LIBRARIES \"%l\" \"$<LINK_ONLY:%l>\")\n",
        "target_link_libraries(${t} PUBLIC debug five optimized six)\n",
        "set_property(TARGET ${t} PROPERTY EXTRA \"$<%c:%i>\")\n"};
    const char *type = below(out, 2) ? "STATIC" : "SHARED";
    sr_buffer_print(&out->text,
                    "set(t t%u)\nadd_library(${t} %s empty.c)\nadd_library(Demo::${t} ALIAS ${t})\n"
                    "set_property(TARGET ${t} PROPERTY SWITCH \"%s\")\n",
                    out->targets, type, words[below(out, 9)]);
    for (size_t i = 0; out->targets > 0 && i < SR_COUNT(forms); i++) {
        write_form(out, forms[i], 0);
    }
    out->targets++;
}

static void write_file(sr_arena *arena, const char *folder, const char *name, const char *text) {
    const char *path = sr_path_join(arena, folder, name);
    assert_true(sr_file_make_directories(sr_path_parent(arena, path)));
    assert_true(sr_file_write(path, text, strlen(text)));
}

static void write_project(sr_arena *arena, const char *folder, unsigned seed) {
    writer out = {.text = {.arena = arena}, .state = seed};
    sr_buffer_print(&out.text,
                    "cmake_minimum_required(VERSION 4.2)\nproject(demo C)\nset(CMAKE_BUILD_TYPE %s)\n"
                    "add_library(Outside::four INTERFACE IMPORTED)\n",
                    seed % 2 ? "Debug" : "Release");
    while (out.targets < TARGETS) {
        write_target(&out);
    }
    write_file(arena, folder, "CMakeLists.txt", sr_buffer_text(&out.text));
    write_file(arena, folder, "empty.c", "");
    write_file(arena, folder, "build/.cmake/api/v1/query/codemodel-v2", "");
}

static const char *listed(sr_arena *arena, const char *owner, sr_strings names) {
    sr_strings_sort_unique(&names);
    return sr_text_format(arena, "%s: %s", owner, sr_strings_join(arena, names, " "));
}

static void compare_links(sr_arena *arena, const sr_model *model, const char *owner, const sr_links *links,
                          const cJSON *reported) {
    sr_strings ours = {0};
    sr_strings theirs = {0};
    SR_EACH(index, links->targets) {
        SR_PUSH(arena, ours, model->targets.items[*index].name);
    }
    sr_strings_append(arena, &ours, links->libraries);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, reported) {
        const char *id = sr_file_api_text(entry, "id");
        if (*id) {
            SR_PUSH(arena, theirs, sr_text_slice(arena, id, (size_t)(strstr(id, "::@") - id)));
        } else {
            SR_PUSH(arena, theirs, sr_file_api_text(entry, "fragment"));
        }
    }
    assert_string_equal(listed(arena, owner, ours), listed(arena, owner, theirs));
}

static void compare_with_replies(const sr_tree *tree, const sr_model *model) {
    sr_arena *arena = tree->arena;
    sr_strings files = {0};
    size_t compared = 0;
    assert_true(
        sr_file_list(arena, sr_path_join(arena, tree->build_directory, ".cmake/api/v1/reply"), &files));
    SR_EACH(target, model->targets) {
        SR_EACH(file, files) {
            if (sr_text_starts(*file, sr_text_format(arena, "target-%s-", target->name))) {
                cJSON *reply = sr_file_api_read_file(tree, *file);
                compare_links(arena, model, target->name, &target->own,
                              sr_file_api_member(reply, "linkLibraries"));
                compare_links(arena, model, target->name, &target->interface,
                              sr_file_api_member(reply, "interfaceLinkLibraries"));
                cJSON_Delete(reply);
                compared++;
            }
        }
    }
    assert_int_equal(compared, TARGETS);
}

static void check_project(const char *folder, unsigned seed) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    const char *build = sr_path_join(&arena, folder, "build");
    write_project(&arena, folder, seed);
    sr_tree *tree = NULL;
    if (sr_tree_create(folder, build, (sr_strings){0}, &diagnostics)) {
        tree = sr_tree_open(&arena, build, &diagnostics);
    }
    sr_project project = {0};
    if (tree && sr_import_tree(tree, &(sr_import_request){0}, &project)) {
        assert_string_equal(sr_strings_join(&arena, project.models.items[0].warnings, "\n"), "");
        compare_with_replies(tree, project.models.items);
    }
    SR_EACH(diagnostic, diagnostics.list) {
        fail_msg("%s", diagnostic->message);
    }
    sr_tree_close(tree);
    sr_arena_free(&arena);
}

/* After a failure the folder stays, with the project at fault. */
static void links_are_cmakes(void **state) {
    char folder[] = "genex-projects-XXXXXX";
    assert_non_null(mkdtemp(folder));
    for (unsigned seed = 1; seed <= *(const unsigned *)*state; seed++) {
        check_project(folder, seed);
    }
    assert_true(sr_file_remove_tree(folder));
}

static bool cmake_reports_links(void) {
    sr_arena arena = {0};
    sr_command command = {0};
    const char *chosen = getenv("CMAKE");
    SR_PUSH(&arena, command.arguments, chosen && *chosen ? chosen : "cmake");
    SR_PUSH(&arena, command.arguments, "--version");
    const char *answer = sr_process_run(&arena, &command).output;
    bool old = sr_text_like(answer, "cmake version [23].*") || sr_text_like(answer, "cmake version 4.[01].*");
    sr_arena_free(&arena);
    return !old;
}

int main(int count, char **arguments) {
    if (!cmake_reports_links()) {
        puts("skipped: the File API lists links only from CMake 4.2 on; set CMAKE to such a one");
        return SKIPPED;
    }
    unsigned projects = PROJECTS;
    if (count > 1) {
        projects = (unsigned)strtoul(arguments[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(links_are_cmakes, &projects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
