/* What the importer makes of real build trees, for the parts of a model that no command prints in full. */
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/path.h"
#include "runtime/cmake/import/import.h"
#include "tests/unit/unit.h"

/* A folder for one project. After a failure it stays. */
typedef struct {
    sr_arena *arena;
    const char *folder;
} workspace;

static workspace new_workspace(sr_arena *arena) {
    char folder[] = "import-project-XXXXXX";
    assert_non_null(mkdtemp(folder));
    return (workspace){arena, sr_path_resolve(arena, folder)};
}

static const char *path_in(workspace place, const char *name) {
    return sr_path_join(place.arena, place.folder, name);
}

static void add_file(workspace place, const char *name, const char *text) {
    assert_true(sr_file_make_directories(sr_path_parent(place.arena, path_in(place, name))));
    assert_true(sr_file_write(path_in(place, name), text, strlen(text)));
}

/* Writes the top CMakeLists.txt, into the folder "source". */
static void add_project(workspace place, const char *code) {
    add_file(place, "source/CMakeLists.txt",
             sr_text_format(place.arena, "cmake_minimum_required(VERSION 3.21)\nproject(demo C)\n%s", code));
}

/* Writes a directory that builds one library, which has the name of the folder. */
static void add_library(workspace place, const char *folder) {
    add_file(place, sr_path_join(place.arena, folder, "part.c"), "");
    add_file(place, sr_path_join(place.arena, folder, "CMakeLists.txt"),
             sr_text_format(place.arena, "add_library(%s part.c)\n", sr_path_name(folder)));
}

/* Configures the project into the folder `build`, imports it, and removes the whole workspace. */
static sr_model import(workspace place, const char *build, const sr_import_request *request) {
    sr_diagnostics diagnostics = {.arena = place.arena};
    sr_project project = {0};
    if (sr_tree_create(path_in(place, "source"), path_in(place, build), (sr_strings){0}, &diagnostics)) {
        sr_tree *tree = sr_tree_open(place.arena, path_in(place, build), &diagnostics);
        assert_non_null(tree);
        sr_import_tree(tree, request, &project);
        sr_tree_close(tree);
    }
    SR_EACH(diagnostic, diagnostics.list) {
        fail_msg("%s", diagnostic->message);
    }
    assert_true(sr_file_remove_tree(place.folder));
    if (project.models.count == 0) {
        fail_msg("the import gave no model");
        return (sr_model){0};
    }
    return project.models.items[0];
}

/* Returns a line "TARGET: SOURCES" for each compile group, with the workspace's path shortened to "~". */
static const char *groups_of(workspace place, const sr_model *model) {
    sr_buffer text = {.arena = place.arena};
    SR_EACH(target, model->targets) {
        SR_EACH(group, target->compiles) {
            sr_buffer_print(&text, "%s: %s\n", target->name,
                            sr_strings_join(place.arena, group->sources, " "));
        }
    }
    return sr_text_replace(place.arena, sr_buffer_text(&text), place.folder, "~");
}

static void sources_are_grouped_by_the_flags_that_are_recorded(void **state) {
    workspace place = new_workspace(*state);
    add_project(place,
                "add_custom_command(OUTPUT made.c COMMAND touch made.c)\n"
                "add_executable(app z.c sub/b.c threaded.c asked.c ignored.c made.c ../beside.c z.h)\n"
                "set_property(SOURCE threaded.c PROPERTY COMPILE_OPTIONS -fopenmp)\n"
                "set_property(SOURCE asked.c PROPERTY COMPILE_DEFINITIONS ASKED)\n"
                "set_property(SOURCE ignored.c PROPERTY COMPILE_DEFINITIONS IGNORED)\n"
                "add_library(headers OBJECT z.c sub/b.c)\n"
                "target_precompile_headers(headers PRIVATE z.h)\n"
                "add_library(unity SHARED z.c sub/b.c)\n"
                "set_target_properties(unity PROPERTIES UNITY_BUILD ON LIBRARY_OUTPUT_DIRECTORY lib)\n");
    sr_strings files = sr_text_split(*state, "z.c z.h sub/b.c threaded.c asked.c ignored.c ../beside.c", " ");
    SR_EACH(file, files) {
        add_file(place, sr_path_join(*state, "source", *file), "");
    }
    sr_model model =
        import(place, "build", &(sr_import_request){.flag_globs = sr_text_split(*state, "-DASKED", " ")});
    assert_string_equal(groups_of(place, &model), "app: ~/beside.c ~/build/made.c ignored.c sub/b.c z.c\n"
                                                  "app: threaded.c\n"
                                                  "app: asked.c\n"
                                                  "headers: sub/b.c z.c\n"
                                                  "unity: ~/build/CMakeFiles/unity.dir/Unity/unity_0_c.c\n");
    const sr_target *targets = model.targets.items;
    assert_false(sr_strings_have(targets[0].compiles.items[0].flags, "-fopenmp"));
    assert_true(sr_strings_have(targets[0].compiles.items[1].flags, "-fopenmp"));
    assert_string_equal(sr_strings_join(*state, targets[0].artifacts, " "), "app");
    assert_true(sr_strings_have(targets[1].artifacts, "CMakeFiles/headers.dir/sub/b.c.o"));
    assert_string_equal(sr_strings_join(*state, targets[2].artifacts, " "), "lib/libunity.so");
}

static const char *external_targets(sr_arena *arena, sr_model model) {
    sr_strings names = {0};
    SR_EACH(target, model.targets) {
        if (target->external) {
            SR_PUSH(arena, names, target->name);
        }
    }
    return sr_strings_join(arena, names, " ");
}

/* Nothing is downloaded: each URL is a folder, which FetchContent copies. */
static void check_external_targets(sr_arena *arena, const char *build) {
    workspace place = new_workspace(arena);
    add_project(place, "include(FetchContent)\n"
                       "FetchContent_Declare(copied URL ${CMAKE_SOURCE_DIR}/copied)\n"
                       "FetchContent_Declare(Placed SOURCE_DIR ${CMAKE_SOURCE_DIR}/placed)\n"
                       "FetchContent_Declare(redirected URL ${CMAKE_SOURCE_DIR}/missing)\n"
                       "set(FETCHCONTENT_SOURCE_DIR_REDIRECTED ${CMAKE_SOURCE_DIR}/own/../redirected/)\n"
                       "FetchContent_Declare(parent SOURCE_DIR ${CMAKE_SOURCE_DIR}/.. SOURCE_SUBDIR beside)\n"
                       "FetchContent_MakeAvailable(copied Placed redirected parent)\n"
                       "add_subdirectory(placed/inner)\n"
                       "add_subdirectory(own)\n"
                       "add_subdirectory(placed_not)\n"
                       "add_subdirectory(../source_too source_too)\n"
                       "add_library(top own/part.c)\n");
    sr_strings folders = sr_text_split(
        arena, "copied placed placed/inner redirected own placed_not ../beside ../source_too", " ");
    SR_EACH(folder, folders) {
        add_library(place, sr_path_join(arena, "source", *folder));
    }
    assert_string_equal(external_targets(arena, import(place, build, &(sr_import_request){0})),
                        "beside copied inner placed redirected source_too");
}

static void fetched_and_outside_targets_are_external(void **state) {
    check_external_targets(*state, "build");
}

static void a_build_in_the_source_directory_has_the_same_external_targets(void **state) {
    check_external_targets(*state, "source");
}

static void a_directory_in_the_build_tree_is_external(void **state) {
    workspace place = new_workspace(*state);
    add_project(place, "add_subdirectory(own)\nadd_subdirectory(build/unpacked unpacked-build)\n");
    add_library(place, "source/own");
    add_library(place, "source/build/unpacked");
    assert_string_equal(external_targets(*state, import(place, "source/build", &(sr_import_request){0})),
                        "unpacked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(sources_are_grouped_by_the_flags_that_are_recorded),
        UNIT_TEST(fetched_and_outside_targets_are_external),
        UNIT_TEST(a_build_in_the_source_directory_has_the_same_external_targets),
        UNIT_TEST(a_directory_in_the_build_tree_is_external),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
