#include "lang/compile/declare_installation.h"

#include <string.h>

#include "lang/bytecode/names.h"

/* No path is longer than this. The limits also keep the matching of a glob quick. */
enum { MAX_GLOB_LENGTH = 4096, MAX_STARS = 8 };

/* Fills in the entry's pieces. Returns false after reporting a value that is not known before a build is. */
static bool read_glob(sr_compilation *compilation, const sr_unit *unit, const sr_operand *glob,
                      sr_catalogue_entry *entry) {
    sr_arena *arena = compilation->arena;
    SR_EACH(piece, glob->pieces) {
        sr_glob_piece next = {.text = piece->word.text};
        if (piece->is_name && sr_text_equal(next.text, SR_NAME_RULES_DIR) && unit->file->directory) {
            next.text = sr_catalogue_escape(arena, unit->file->directory);
        } else if (piece->is_name && sr_name_classify(next.text) == SR_NAME_ENVIRONMENT) {
            next.is_environment = true;
        } else if (piece->is_name) {
            return sr_fail_at(compilation->diagnostics, piece->word.span,
                              "of all values, only ${rules.dir} and ${env.NAME} can stand in this path");
        }
        SR_PUSH(arena, entry->pieces, next);
    }
    return true;
}

/* Returns the entry's glob with "/" for each environment variable, which is enough to check its form. */
static const char *outline_of(sr_arena *arena, const sr_catalogue_entry *entry) {
    sr_buffer outline = {.arena = arena};
    SR_EACH(piece, entry->pieces) {
        if (piece->is_environment) {
            sr_buffer_add_char(&outline, '/');
        } else {
            sr_buffer_add(&outline, piece->text);
        }
    }
    return sr_buffer_text(&outline);
}

static bool check_glob(sr_diagnostics *diagnostics, sr_span span, const char *outline) {
    if (*outline != '/') {
        return sr_fail_at(diagnostics, span,
                          "this path must start with '/', or with ${rules.dir} for the folder of this file");
    }
    if (strlen(outline) > MAX_GLOB_LENGTH || sr_catalogue_count_stars(outline) > MAX_STARS) {
        return sr_fail_at(diagnostics, span, "this path may have at most %d bytes and %d '*'",
                          MAX_GLOB_LENGTH, MAX_STARS);
    }
    return true;
}

/* Returns the name in `module("NAME")`, or NULL after reporting a mistake. */
static const char *read_module(sr_diagnostics *diagnostics, const sr_attribute *attribute,
                               size_t glob_stars) {
    if (!sr_text_equal(attribute->name.text, "module")) {
        sr_fail_at(diagnostics, attribute->name.span, "expected module(\"NAME\"), found '%s'",
                   attribute->name.text);
        return NULL;
    }
    const char *name = NULL;
    if (attribute->arguments.count == 1) {
        name = sr_operand_literal(attribute->arguments.items[0]);
    }
    if (!name || !name[strspn(name, " ")]) {
        sr_fail_at(diagnostics, attribute->name.span,
                   "'module' takes one text without '${...}'; write module(\"A B\") if two must be loaded");
        return NULL;
    }
    size_t stars = 0;
    for (const char *at = strchr(name, '*'); at; at = strchr(at + 1, '*')) {
        stars++;
    }
    if (stars > 0 && stars != glob_stars) {
        sr_fail_at(diagnostics, attribute->arguments.items[0]->span,
                   "this name has %zu '*' and the path has %zu; each stands for what the same one matches "
                   "there. In the path, '?' and '[...]' match without being counted",
                   stars, glob_stars);
        return NULL;
    }
    return name;
}

void sr_declare_installation(sr_compilation *compilation, const sr_unit *unit,
                             const sr_statement *statement) {
    sr_diagnostics *diagnostics = compilation->diagnostics;
    const sr_operand *glob = statement->patterns.items[0];
    sr_catalogue_entry entry = {.span = glob->span, .layer = unit->file->layer};
    if (!read_glob(compilation, unit, glob, &entry)) {
        return;
    }
    const char *outline = outline_of(compilation->arena, &entry);
    if (!check_glob(diagnostics, glob->span, outline)) {
        return;
    }
    SR_EACH(attribute, statement->attributes) {
        const char *module = read_module(diagnostics, attribute, sr_catalogue_count_stars(outline));
        if (module && entry.module) {
            sr_fail_at(diagnostics, attribute->name.span,
                       "an installation has one 'module'; write module(\"A B\") if two must be loaded");
        }
        entry.module = module;
    }
    sr_catalogue_add(compilation->arena, &compilation->program.catalogue, entry);
}
