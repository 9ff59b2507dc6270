/* The readers of runtime/evidence: sources, what `nm` and `ldd` print, and the store. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/evidence/libraries.h"
#include "runtime/evidence/phrases.h"

/* Returns the line on which the source first has the pattern, or 0. */
static uint32_t line_of(sr_arena *arena, sr_dialect dialect, const char *source, const char *pattern) {
    sr_source_tokens tokens = sr_tokens_split(arena, source, dialect);
    const sr_phrases *phrases = sr_phrases_make(arena, (sr_strings){.items = &pattern, .count = 1}, dialect);
    sr_mentions found = sr_phrases_find(arena, phrases, &tokens);
    return found.count > 0 ? found.items[0].line : 0;
}

typedef struct {
    const char *source, *pattern;
    uint32_t line;
} search;

static void check_searches(sr_arena *arena, sr_dialect dialect, const search *searches, size_t count) {
    for (const search *each = searches; each < searches + count; each++) {
        uint32_t line = line_of(arena, dialect, each->source, each->pattern);
        if (line != each->line) {
            fail_msg("'%s' is on line %u, not %u, of:\n%s", each->pattern, line, each->line, each->source);
        }
    }
}

static void c_has_words_outside_comments_and_strings(void **state) {
    static const search searches[] = {
        {"int a;\nword();", "word", 2},
        {"words sword word_ Word", "word", 0},
        {"\n\nMARK_BEGIN(x)", "MARK_*", 3},
        {"a1 b2", "[bc]?", 1},
        {"// word\n/* word\n word */ \"word\" 'w'\nword", "word", 4},
        {"// comment \\\nword\nword", "word", 3},
        {"\"a \\\" word\" '\\'' '\"'\nword", "word", 2},
        {"\"a\\\\\" word", "word", 1},
        {"R\"x(\" word )\" word\n)x\"\nword", "word", 3},
        {"1'000 word", "word", 1},
        {"#error don't\nword", "word", 2},
        {"wo\\\nrd", "word", 1},
        {"wo/**/rd", "word", 0},
        {"/* never closed word", "word", 0},
        {"/*/ word */", "word", 0},
        {"std :: thread t;", "std::thread", 1},
        {"a\n  # pragma omp \\\n parallel for", "#pragma omp parallel", 2},
        {"#pragma omp\nparallel", "pragma omp parallel", 0},
        {"\n_Pragma(\"omp barrier\")", "#pragma omp barrier", 2},
        {"one \"and\" two", "one two", 0},
        {"#include \"tbb/task.h\"", "#include <tbb/", 1},
        {"a * b", "a \\* b", 1},
    };
    check_searches(*state, SR_DIALECT_C, searches, SR_COUNT(searches));
}

static void free_fortran_has_directives_and_continued_lines(void **state) {
    static const search searches[] = {
        {"! use mpi_f08\nprint *, 'use mpi_f08'\nUSE  MPI_F08", "use Mpi_f08", 3},
        {"print *, 'it''s ! no comment'; call word", "word", 1},
        {"print *, 'a\\'; call word", "word", 1},
        {"x = 1 ! word", "word", 0},
        {"use &  ! why\n\n  ! more\n  mpi", "use mpi", 1},
        {"call wo&\n  &rd", "word", 1},
        {"call wo&\n  rd", "word", 0},
        {"print *, 'a &\n  &word'\ncall word", "word", 3},
        {"use\nmpi", "use mpi", 0},
        {"\n  !$OMP END ATOMIC", "!$omp end atomic", 2},
        {"!$omp end &\n!$omp& atomic", "!$omp end atomic", 1},
        {"! $omp parallel", "omp", 0},
        {"!$ use omp_lib", "use omp_lib", 1},
        {"!DIR$ IVDEP", "!dir$ ivdep", 1},
        {"call word", "word", 1},
        {"interface_loop: do i = 1, 2", "interface*: do", 1},
    };
    check_searches(*state, SR_DIALECT_FREE_FORTRAN, searches, SR_COUNT(searches));
}

static void fixed_fortran_has_columns(void **state) {
    static const search searches[] = {
        {"C     word\ncall word\n* word\n! word\n      CALL WORD", "word", 5},
        {"      USE\nC     why\n     &  MPI", "use mpi", 1},
        {"      USE\n     0  MPI", "use mpi", 0},
        {"\tUSE\n\t1 MPI", "use mpi", 1},
        {"      PRINT *, 'A\n     1WORD'\n      CALL WORD", "word", 3},
        {"      X = 1\n     !  + WORD", "word", 2},
        {"C$OMP END\nC$OMP+ ATOMIC", "!$omp end atomic", 1},
        {"*$omp parallel", "!$omp parallel", 1},
        {"c$    call word", "word", 1},
        {"   10 CALL WORD ! other", "other", 0},
    };
    check_searches(*state, SR_DIALECT_FIXED_FORTRAN, searches, SR_COUNT(searches));
}

static const char *includes_of(sr_arena *arena, sr_dialect dialect, const char *source) {
    sr_buffer names = {.arena = arena};
    sr_source_tokens tokens = sr_tokens_split(arena, source, dialect);
    SR_EACH(include, tokens.includes) {
        sr_buffer_print(&names, include->is_quoted ? "(%s)" : "<%s>", include->name);
    }
    return sr_buffer_text(&names);
}

static void includes_keep_their_spelling(void **state) {
    assert_string_equal(
        includes_of(*state, SR_DIALECT_C,
                    "#include <a//B.h>\n # include\"c d.h\"\n// #include <no>\n#include <open\n"),
        "<a//B.h>(c d.h)");
    assert_string_equal(includes_of(*state, SR_DIALECT_FREE_FORTRAN,
                                    "INCLUDE 'Mpif.h'\n#include <a.inc>\nprint *, include 'no'\n"),
                        "(Mpif.h)<a.inc>");
    assert_string_equal(includes_of(*state, SR_DIALECT_FIXED_FORTRAN, "#include \"a\"\n      include 'b'\n"),
                        "(a)(b)");
}

static sr_strings words(sr_arena *arena, const char *text) {
    return sr_text_split(arena, text, "|");
}

static const char *readable_names(sr_arena *arena, sr_symbols symbols) {
    sr_strings names = {0};
    SR_EACH(symbol, symbols) {
        SR_PUSH(arena, names, symbol->readable);
    }
    return sr_strings_join(arena, names, "|");
}

static void a_listing_keeps_what_is_asked_about(void **state) {
    sr_evidence_request request = {.calls = words(*state, "a::run|open*|tool_*"),
                                   .defines = words(*state, "main")};
    sr_listing listing = {.ignored = words(*state, "tool_*"),
                          .paths = words(*state, "/b/x: y.o|/b/empty.o|/b/lib.a"),
                          .mangled = "/b/x: y.o: main T 0 b\n"
                                     "/b/x: y.o: _ZN1a3runEic U         \n"
                                     "/b/x: y.o: tool_enter U         \n"
                                     "/b/x: y.o: opening w         \n"
                                     "/b/lib.a[one.o]: open@GLIBC_2.2.5 U 0 0\n"
                                     "/b/lib.a[two.o]: open W 0 0"};
    listing.demangled = sr_text_replace(*state, listing.mangled, "_ZN1a3runEic", "a::run(int, char)");
    sr_code_units units[3] = {{0}};
    assert_null(sr_listing_read(*state, listing, &request, units));
    assert_int_equal(units[0].count, 1);
    assert_string_equal(readable_names(*state, units[0].items[0].calls), "a::run(int, char)");
    assert_string_equal(readable_names(*state, units[0].items[0].defines), "main");
    assert_int_equal(strlen(units[0].items[0].needs), SR_DIGEST_LENGTH);
    assert_int_equal(units[1].count, 0);
    assert_int_equal(units[2].count, 2);
    assert_string_equal(units[2].items[0].member, "one.o");
    assert_string_equal(readable_names(*state, units[2].items[0].calls), "open");
    assert_string_equal(units[2].items[0].needs, units[2].items[1].provides);
}

static void a_listing_that_misses_symbols_is_refused(void **state) {
    static const char *const outputs[] = {"a.o: __gnu_lto_slim C 1 1\n", "other.o: main T 0 0\n",
                                          "a.o: main\n"};
    for (size_t i = 0; i < SR_COUNT(outputs); i++) {
        sr_code_units units = {0};
        sr_listing listing = {.paths = words(*state, "a.o"), .mangled = outputs[i]};
        assert_non_null(sr_listing_read(*state, listing, &(sr_evidence_request){0}, &units));
    }
}

static void a_symbol_matches_in_three_spellings(void **state) {
    sr_symbol symbol = {"_ZNK1aclEPFviE", "a::operator()(void (*)(int)) const"};
    sr_strings globs = words(*state, "_ZNK1a*|a::operator()|a::operator()(void*const|*int*");
    for (size_t i = 0; i < globs.count; i++) {
        assert_int_equal(sr_symbol_match(symbol, (sr_strings){.items = &globs.items[i], .count = 1}), 0);
    }
    assert_int_equal(sr_symbol_match(symbol, words(*state, "a|a::operator|operator*")), 3);
}

static void libraries_are_read_from_ldd_and_from_scripts(void **state) {
    sr_strings loaded = sr_libraries_parse_loaded(*state, "\tlinux-vdso.so.1 (0x00007ffc)\n"
                                                          "\tliba.so.1 => /my libs/liba.so.1 (0x00007f)\n"
                                                          "\tlibb.so => not found\n"
                                                          "\t/opt/libc.so (0x00007e)\n");
    assert_string_equal(sr_strings_join(*state, loaded, "|"), "/my libs/liba.so.1|libb.so|/opt/libc.so");
    sr_strings named = sr_libraries_parse_script(
        *state, "/* Not libx.so */\nOUTPUT_FORMAT(elf64-x86-64)\nGROUP(liba.so.2 /l/libb.a AS_NEEDED(-lc))");
    assert_string_equal(sr_strings_join(*state, named, "|"), "liba.so.2|/l/libb.a|-lc");
}

/* Returns what a new run finds in the store, or NULL. */
static const char *stored(sr_arena *arena, const char *folder, const char *key, const char *stamp) {
    sr_strings values = {0};
    if (!sr_store_get(sr_store_open(arena, folder, "test", ""), key, stamp, &values)) {
        return NULL;
    }
    return sr_strings_join(arena, values, "|");
}

static void store(sr_arena *arena, const char *folder, const char *key, const char *values) {
    sr_store *opened = sr_store_open(arena, folder, "test", "");
    sr_store_put(opened, key, "now", words(arena, values));
    sr_store_flush(opened);
}

static char *read_only_file(sr_arena *arena, const char *folder, const char **path, size_t *length) {
    sr_strings names = {0};
    assert_true(sr_file_list(arena, folder, &names));
    assert_int_equal(names.count, 1);
    *path = sr_path_join(arena, folder, names.items[0]);
    return sr_file_read(arena, *path, SIZE_MAX / 2, length);
}

static void the_store_gives_nothing_stale_or_damaged(void **state) {
    char folder[] = "store-XXXXXX";
    assert_non_null(mkdtemp(folder));
    store(*state, folder, "a", "old");
    store(*state, folder, "a", "x|y");
    store(*state, folder, "b", "z");
    assert_string_equal(stored(*state, folder, "a", "now"), "x|y");
    assert_null(stored(*state, folder, "a", "later"));
    const char *path = NULL;
    size_t length = 0;
    char *bytes = read_only_file(*state, folder, &path, &length);
    bytes[length - 2] = 'Z';
    assert_true(sr_file_write(path, bytes, length));
    assert_null(stored(*state, folder, "b", "now"));
    assert_true(sr_file_write(path, bytes, length - 1));
    store(*state, folder, "b", "again");
    assert_string_equal(stored(*state, folder, "a", "now"), "x|y");
    assert_string_equal(stored(*state, folder, "b", "now"), "again");
    assert_true(sr_file_remove_tree(folder));
}

static void the_store_does_not_grow_for_ever(void **state) {
    char folder[] = "store-XXXXXX";
    assert_non_null(mkdtemp(folder));
    for (int round = 0; round < 100; round++) {
        store(*state, folder, "a", sr_text_format(*state, "%10000d", round));
    }
    const char *path = NULL;
    size_t length = 0;
    read_only_file(*state, folder, &path, &length);
    assert_in_range(length, 10000, 100000);
    for (int settings = 0; settings < 40; settings++) {
        sr_store *other = sr_store_open(*state, folder, "test", sr_text_format(*state, "%d", settings));
        sr_store_put(other, "a", "now", (sr_strings){0});
        sr_store_flush(other);
    }
    sr_strings names = {0};
    assert_true(sr_file_list(*state, folder, &names));
    assert_in_range(names.count, 2, 12);
    assert_true(sr_file_remove_tree(folder));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(c_has_words_outside_comments_and_strings),
        UNIT_TEST(free_fortran_has_directives_and_continued_lines),
        UNIT_TEST(fixed_fortran_has_columns),
        UNIT_TEST(includes_keep_their_spelling),
        UNIT_TEST(a_listing_keeps_what_is_asked_about),
        UNIT_TEST(a_listing_that_misses_symbols_is_refused),
        UNIT_TEST(a_symbol_matches_in_three_spellings),
        UNIT_TEST(libraries_are_read_from_ldd_and_from_scripts),
        UNIT_TEST(the_store_gives_nothing_stale_or_damaged),
        UNIT_TEST(the_store_does_not_grow_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
