/* A line names a file, a symbol, its type, and perhaps its value and size:

       /build/libcore.a[start.c.o]: MPI_Init U
       /build/main.cpp.o: _ZN6solver3runEi T 0 2b

   A demangled name may hold anything, spaces too. But with -C only the name differs, and the lines keep their
   order. So it is found by cutting off what stands around the name in the mangled line. */
#include "runtime/evidence/listing.h"

#include <string.h>

/* GCC leaves this in an object that has only code for link-time optimisation. It is listed only by an `nm`
   that lacks the plug-in for those, and so misses all the real symbols. */
#define UNREAD_LTO_MARK "__gnu_lto_slim"

typedef struct {
    const char *start;
    size_t length;
} piece;

typedef struct {
    sr_arena *arena, *scratch;
    const sr_evidence_request *request;
    sr_strings paths, ignored;
    sr_code_units *units;
    size_t file;               /* The index of the path that the last line was about. */
    sr_code_unit *unit;        /* The unit that it was about, or NULL. */
    sr_buffer needs, provides; /* The digests of that unit so far. */
    sr_buffer name, readable;  /* Those of the current line's symbol. */
} listing_reader;

/* Most symbols match no glob, and differ from each in their first few bytes. That is much quicker to see than
   to match. */
static bool matches(const char *text, const char *glob) {
    size_t same = 0;
    while (glob[same] && glob[same] == text[same] && !strchr("*?[\\", glob[same])) {
        same++;
    }
    if (!glob[same]) {
        return !text[same];
    }
    return strchr("*?[\\", glob[same]) && sr_text_like(text + same, glob + same);
}

/* Returns the length of a demangled name without its parameters and what follows them, as in "a::b(int)
   const". */
static size_t length_without_parameters(const char *readable) {
    const char *close = strrchr(readable, ')');
    if (!close || strstr(close, "::")) {
        return strlen(readable);
    }
    size_t depth = 0;
    for (const char *at = close; at > readable; at--) {
        if (*at == ')') {
            depth++;
        } else if (*at == '(' && --depth == 0) {
            return (size_t)(at - readable);
        }
    }
    return strlen(readable);
}

size_t sr_symbol_match(sr_symbol symbol, sr_strings globs) {
    enum { LONGEST_BARE_NAME = 1023 };
    char bare[LONGEST_BARE_NAME + 1] = "";
    size_t bare_length = length_without_parameters(symbol.readable);
    bool has_bare = symbol.readable[bare_length] && bare_length <= LONGEST_BARE_NAME;
    if (has_bare) {
        memcpy(bare, symbol.readable, bare_length);
    }
    for (size_t i = 0; i < globs.count; i++) {
        const char *glob = globs.items[i];
        if (matches(symbol.name, glob) ||
            (symbol.readable != symbol.name && matches(symbol.readable, glob)) ||
            (has_bare && matches(bare, glob))) {
            return i;
        }
    }
    return globs.count;
}

void sr_listing_digest(const char *name, char digest[SR_DIGEST_LENGTH]) {
    uint64_t hash = sr_map_hash(name);
    hash ^= hash >> 56;
    for (size_t i = 0; i < SR_DIGEST_LENGTH; i++) {
        digest[i] = (char)(0x80 | (hash >> (7 * i)));
    }
}

static piece take_line(const char **text) {
    piece line = {*text, strcspn(*text, "\n")};
    *text += line.length;
    if (**text) {
        (*text)++;
    }
    return line;
}

static void finish_unit(listing_reader *reader) {
    if (reader->unit) {
        reader->unit->needs =
            sr_text_slice(reader->arena, sr_buffer_text(&reader->needs), reader->needs.length);
        reader->unit->provides =
            sr_text_slice(reader->arena, sr_buffer_text(&reader->provides), reader->provides.length);
    }
    reader->unit = NULL;
    reader->needs.length = 0;
    reader->provides.length = 0;
}

static void enter_unit(listing_reader *reader, size_t file, piece member) {
    if (reader->unit && file == reader->file && strlen(reader->unit->member) == member.length &&
        memcmp(reader->unit->member, member.start, member.length) == 0) {
        return;
    }
    finish_unit(reader);
    sr_code_units *units = &reader->units[file];
    SR_PUSH(reader->arena, *units,
            (sr_code_unit){.member = sr_text_slice(reader->arena, member.start, member.length)});
    reader->file = file;
    reader->unit = &units->items[units->count - 1];
}

/* Enters the unit that the line is about. Returns where its symbol starts, or 0 if it is about no file. */
static size_t read_place(listing_reader *reader, piece line) {
    for (size_t file = reader->file; file < reader->paths.count; file++) {
        size_t length = strlen(reader->paths.items[file]);
        if (length + 2 > line.length || memcmp(line.start, reader->paths.items[file], length) != 0) {
            continue;
        }
        const char *rest = line.start + length;
        if (sr_text_starts(rest, ": ")) {
            enter_unit(reader, file, (piece){"", 0});
            return length + 2;
        }
        const char *close = memmem(rest, line.length - length, "]: ", 3);
        if (*rest == '[' && close) {
            enter_unit(reader, file, (piece){rest + 1, (size_t)(close - rest - 1)});
            return (size_t)(close - line.start) + 3;
        }
    }
    return 0;
}

/* Returns the name, without the version that a shared library's has after an "@", in the buffer's room. */
static const char *copy_name(sr_buffer *buffer, piece name) {
    const char *version = memchr(name.start, '@', name.length);
    if (version) {
        name.length = (size_t)(version - name.start);
    }
    buffer->length = 0;
    sr_buffer_add_bytes(buffer, name.start, name.length);
    return sr_buffer_text(buffer);
}

static void add_symbol(listing_reader *reader, sr_symbol symbol, bool is_defined) {
    sr_buffer *digests = &reader->needs;
    sr_symbols *kept = &reader->unit->calls;
    sr_strings globs = reader->request->calls;
    if (is_defined) {
        digests = &reader->provides;
        kept = &reader->unit->defines;
        globs = reader->request->defines;
    }
    if (sr_symbol_match((sr_symbol){symbol.name, symbol.name}, reader->ignored) < reader->ignored.count) {
        return;
    }
    char digest[SR_DIGEST_LENGTH];
    sr_listing_digest(symbol.name, digest);
    sr_buffer_add_bytes(digests, digest, sizeof digest);
    if (sr_symbol_match(symbol, globs) < globs.count) {
        SR_PUSH(reader->arena, *kept,
                (sr_symbol){sr_text_copy(reader->arena, symbol.name),
                            sr_text_copy(reader->arena, symbol.readable)});
    }
}

/* Reads a line, and its twin from the demangled output. Returns NULL, or what is wrong with them. */
static const char *read_line(listing_reader *reader, piece line, piece twin) {
    size_t start = read_place(reader, line);
    const char *space = memchr(line.start + start, ' ', line.length - start);
    size_t after = 0;
    if (space) {
        after = (size_t)(line.start + line.length - space);
    }
    if (start == 0 || after < 2 || twin.length < start + after) {
        return sr_text_format(reader->arena, "printed a line that is no symbol: %.200s",
                              sr_text_slice(reader->scratch, line.start, line.length));
    }
    const char *name = copy_name(&reader->name, (piece){line.start + start, line.length - start - after});
    if (strcmp(name, UNREAD_LTO_MARK) == 0) {
        return "lacks the plug-in for objects that are compiled with -flto";
    }
    sr_symbol symbol = {name, name};
    if (sr_text_starts(name, "_Z")) {
        symbol.readable =
            copy_name(&reader->readable, (piece){twin.start + start, twin.length - start - after});
    }
    /* A weak reference, of type w or v, only asks whether something else has brought the symbol in. */
    if (space[1] != 'w' && space[1] != 'v') {
        add_symbol(reader, symbol, space[1] != 'U');
    }
    return NULL;
}

const char *sr_listing_read(sr_arena *arena, sr_listing listing, const sr_evidence_request *request,
                            sr_code_units *units) {
    sr_arena scratch = {0};
    sr_buffer empty = {.arena = &scratch};
    listing_reader reader = {.arena = arena,
                             .scratch = &scratch,
                             .request = request,
                             .paths = listing.paths,
                             .ignored = listing.ignored,
                             .units = units,
                             .needs = empty,
                             .provides = empty,
                             .name = empty,
                             .readable = empty};
    if (!listing.demangled) {
        listing.demangled = listing.mangled;
    }
    const char *problem = NULL;
    while (*listing.mangled && !problem) {
        piece line = take_line(&listing.mangled);
        piece twin = take_line(&listing.demangled);
        if (line.length > 0) {
            problem = read_line(&reader, line, twin);
        }
    }
    finish_unit(&reader);
    sr_arena_free(&scratch);
    return problem;
}
