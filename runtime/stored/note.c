#include "runtime/stored/note.h"

#include "lang/support/file.h"
#include "runtime/system/quote.h"

/* A note is a line of these shell words. */
enum { OBJECT, CONFIGURATION, TARGET, LANGUAGE, SOURCE, PREPROCESSED, IDENTITY, NOTE_WORDS };
enum { LARGEST_NOTE = 1 << 16 };

const char *sr_object_note_format(sr_arena *arena, const sr_object_note *note) {
    const char *words[NOTE_WORDS] = {[OBJECT] = note->object,     [CONFIGURATION] = note->key.configuration,
                                     [TARGET] = note->key.target, [LANGUAGE] = note->key.kind,
                                     [SOURCE] = note->key.source, [PREPROCESSED] = note->preprocessed,
                                     [IDENTITY] = note->identity};
    return sr_quote_command(arena, (sr_strings){.items = words, .count = NOTE_WORDS});
}

bool sr_object_note_parse(sr_arena *arena, const char *text, sr_object_note *note) {
    sr_strings found = {0};
    if (!sr_quote_split(arena, text, &found) || found.count != NOTE_WORDS) {
        return false;
    }
    const char **words = found.items;
    *note = (sr_object_note){.object = words[OBJECT],
                             .preprocessed = words[PREPROCESSED],
                             .key = {words[CONFIGURATION], words[TARGET], words[LANGUAGE], words[SOURCE]},
                             .identity = words[IDENTITY]};
    return true;
}

bool sr_object_note_read(sr_arena *arena, const char *path, sr_object_note *note) {
    const char *text = sr_file_read(arena, path, LARGEST_NOTE, NULL);
    return text && sr_object_note_parse(arena, text, note);
}
