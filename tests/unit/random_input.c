#include "tests/unit/random_input.h"

#include <string.h>

enum { TARGETS = 7, LISTS = 3, LETS = 2, RULES = 10, DEEPEST = 3 };

/* What a condition may test. */
typedef struct {
    int layer;
    bool in_any_lang;
    size_t lets;
    size_t facts, absent_facts; /* How many may be tested plainly, and how many under `not`. */
} scope;

size_t random_below(random_source *random, size_t bound) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random->state >> 33) % bound;
}

/* One of the alternatives between "|". */
static const char *pick(random_source *random, const char *alternatives) {
    sr_strings all = sr_text_split(random->arena, alternatives, "|");
    return all.items[random_below(random, all.count)];
}

/* Replaces each {a|b|c} by one of its alternatives. */
static void add(random_source *random, sr_buffer *out, const char *pattern) {
    for (; *pattern; pattern++) {
        size_t length = *pattern == '{' ? strcspn(pattern, "}") : 0;
        if (length > 0 && memchr(pattern, '|', length)) {
            sr_buffer_add(out, pick(random, sr_text_slice(random->arena, pattern + 1, length - 1)));
            pattern += length;
        } else {
            sr_buffer_add_char(out, *pattern);
        }
    }
}

/* Every other `let` is a shared one. */
static void add_let_name(sr_buffer *out, int layer, size_t number) {
    if (number % 2 == 0) {
        sr_buffer_print(out, "named%zu", number);
    } else {
        sr_buffer_print(out, "@layer%d.named%zu", layer, number);
    }
}

static void add_test(random_source *random, sr_buffer *out, scope allowed) {
    static const char *const tests[] = {
        "{A|B|V|L|LOCAL|UNSET|X_<lang>|always}",
        "{defined|DEFINED} {A|B|LOCAL|UNSET}",
        "{V|LOCAL|UNSET|9.10}{==| != |<| <= | > |>=}{9.9|9.10|\"1\"|10}",
        "{lang|step|target.type} {==|!=} {\"C\"|\"CXX\"|\"link\"|\"EXECUTABLE\"}",
        "\"${target.name}-${LOCAL}\" {like \"t[0-3]*\"|like \"*-\"|matches \"^t[246]-.\"}",
        "{\"x\"|\"Z\"|lang} in {L|UNSET}",
        "{direct | }link {t1|t[4-6]|\"P::*\"|P::<lang>|(t2, A::b)}",
        "link {t0|t[4-6]|P::*|A::b} except via {t1|t[23]|(t5, A::b)}",
        "{direct | }library {m|z|\"*\"}",
        "library {m|z} except via {t1|t[2-4]}",
        "{direct | }flag \"-{a|b|*}\"",
        "flag \"-{a|b}\" except via {t1|t[2-4]}",
        "{direct | | }calls {f|g*|\"h\"|(f, h)}",
        "{defines|mentions} {f|g*|(g1, h)}",
        "{direct | }link {@few|@many|(t0, @few)}",
        "library {m|z} except via {@few|(@many, t0)}",
        "target.name {like|in} {@few|@many|(\"T1\", \"t2\")|(LOCAL, @few, UNSET)}",
        "target.dir under {\"d\"|\"./d/e/\"|\".\"|(\"de\", \"../out\")|UNSET}",
        "\"${X_<lang>}\" == \"1\"",
        "{target.external|B matches \"(?i)^o[N]\"}",
    };
    size_t choice = random_below(random, SR_COUNT(tests) + 4);
    if (choice == SR_COUNT(tests) && allowed.lets > 0) {
        add_let_name(out, allowed.layer, random_below(random, allowed.lets));
    } else if (choice > SR_COUNT(tests) && allowed.facts > 0) {
        sr_buffer_print(out, "uses f%zu", random_below(random, allowed.facts));
    } else {
        add(random, out, tests[choice % SR_COUNT(tests)]);
    }
}

static void add_condition(random_source *random, sr_buffer *out, scope allowed, int depth) {
    size_t shape = depth == DEEPEST ? 0 : random_below(random, 6);
    if (shape < 2) {
        add_test(random, out, allowed);
    } else if (shape == 5 && !allowed.in_any_lang) {
        allowed.in_any_lang = true;
        add(random, out, "any lang{ (|(| (\n}");
        add_condition(random, out, allowed, depth + 1);
        sr_buffer_add(out, ")");
    } else if (shape == 2) {
        add(random, out, "{not|NOT} (");
        allowed.facts = allowed.absent_facts;
        add_condition(random, out, allowed, depth + 1);
        add(random, out, "{)| )|\n)}");
    } else {
        add_condition(random, out, allowed, depth + 1);
        add(random, out, "{ |  |\n|\t# why\n\n }{and|or|or|AND}{ |\n  | # and so\n}");
        add_condition(random, out, allowed, depth + 1);
    }
}

static void add_rule(random_source *random, sr_buffer *out, int layer, size_t number) {
    const char *id = sr_text_format(random->arena, "r%d.%zu", layer, number);
    if (random_below(random, 4) == 0) {
        id = sr_text_format(random->arena, "%s.<lang>", id);
    }
    size_t kind = random_below(random, 2 * RANDOM_FACTS + 4);
    bool late = kind == RANDOM_FACTS || kind == RANDOM_FACTS + 1;
    sr_buffer_print(out, "%s%s%s", kind == RANDOM_FACTS ? "adapt " : "", id, pick(random, ": |: | :\t"));
    add(random, out, late ? "arg --{thread=omp|cuda|nouser} or " : "");
    scope allowed = {.layer = layer, .lets = LETS, .facts = RANDOM_FACTS, .absent_facts = RANDOM_FACTS};
    if (kind < RANDOM_FACTS) {
        allowed.facts = kind + 1;
        allowed.absent_facts = kind;
    }
    add_condition(random, out, allowed, 0);
    add(random, out, "{=>| => |\n=> | =>\n}");
    if (kind < RANDOM_FACTS) {
        sr_buffer_print(out, "uses f%zu, ", kind);
    }
    if (kind != RANDOM_FACTS + 1) {
        add(random, out,
            "{weak | | |force "
            "}{--thread=omp|--thread=omp:ompt|--thread=pthread|--thread=none|--mpp=mpi|--mpp=none|--user|"
            "--nouser|--nocompiler|--cuda|--nocuda|drop --cuda|--filter=a|--filter=b}{,| , |,\n}");
    }
    add(random, out,
        kind == RANDOM_FACTS ? "note \"adapted\""
                             : "{NEED_<lang>|OTHER|warn \"w\"|error \"e\"|avoid\"a\"|weak  avoid \"b\"}");
    add(random, out, kind == RANDOM_FACTS + 2 ? "{, skip| | }" : "");
}

/* The lowest layer defines the lists, and all layers add to them. */
static void add_list(random_source *random, sr_buffer *out, int layer, size_t number) {
    if (layer == 0 && number == 0) {
        add(random, out, "list @few{=| = | =\n}{t1|t[23]|\"T4\"|P::<lang>}");
    } else if (layer == 0 && number == 1) {
        add(random, out, "list @many = {@few, t5|(A::b,\n@few\n)|t6, # why\n@few, @few}");
    } else {
        add(random, out, "list {@few|@many}{+=| += }{t2|\"t3\"|t4, P::C}");
    }
}

sr_strings random_statements(random_source *random, int layer) {
    sr_strings statements = {0};
    for (size_t i = 0; i < LETS + LISTS + RULES; i++) {
        sr_buffer out = {.arena = random->arena};
        if (i < LETS) {
            sr_buffer_add(&out, "let ");
            add_let_name(&out, layer, i);
            sr_buffer_add(&out, "=");
            add_condition(random, &out, (scope){.layer = layer, .lets = i}, 1);
        } else if (i < LETS + LISTS) {
            add_list(random, &out, layer, i - LETS);
        } else {
            add_rule(random, &out, layer, i);
        }
        add(random, &out, "{\n|\n\n\n|  # done \n|\n  # next\n}");
        SR_PUSH(random->arena, statements, sr_buffer_text(&out));
    }
    sr_buffer declaration = {.arena = random->arena};
    add(random, &declaration, "declare installation{| }\"/sw/*\"{| module(\"m/*\")|module ( m )}\n");
    SR_PUSH(random->arena, statements, sr_buffer_text(&declaration));
    return statements;
}

static void add_links(random_source *random, sr_buffer *out) {
    sr_buffer_add(out, "\"links\": [");
    for (size_t count = random_below(random, 3); count > 0; count--) {
        add(random, out, "\"{t0|t1|t2|t3|t4|t5|t6|A::b|P::C|P::CXX|-lm|/lib/libz.so.1}\"");
        sr_buffer_add(out, count > 1 ? ", " : "");
    }
    add(random, out, "], \"flags\": [{ | | |\"-a\"|\"-b\"}]");
}

static void add_names(random_source *random, sr_buffer *out, const char *key) {
    sr_buffer_print(out, "\"%s\": ", key);
    add(random, out, "{null|[]|[]|[\"f\"]|[\"g1\", \"h\"]}, ");
}

const char *random_model(random_source *random) {
    sr_buffer out = {.arena = random->arena};
    sr_buffer_add(&out, "{\"variables\": {");
    add(random, &out,
        "\"A\": {true|false|null}, \"B\": \"{ON|off|B-NOTFOUND}\", \"V\": {9.9|9.10|10}, \"L\": "
        "\"{X;y|c;z}\", \"X_C\": {0|1}");
    sr_buffer_add(&out, "}, \"targets\": [");
    for (int i = 0; i < TARGETS; i++) {
        sr_buffer_print(&out, "%s{\"name\": \"t%d\", \"aliases\": [%s], ", i ? ", " : "", i,
                        i == 3 ? "\"A::b\"" : "");
        add(random, &out,
            "\"type\": \"{EXECUTABLE|EXECUTABLE|STATIC|STATIC|SHARED|OBJECT|INTERFACE}\", \"languages\": "
            "\"{C|CXX|C;CXX}\", ");
        add(random, &out,
            "\"dir\": \"{.|d|d/e|de|../out}\", { | |\"external\": true, |\"external\": false, }");
        sr_buffer_print(&out, "\"variables\": {%s}, ",
                        i == 1   ? "\"LOCAL\": 1"
                        : i == 4 ? "\"A\": \"here\""
                                 : "");
        add_names(random, &out, "calls");
        add_names(random, &out, "defines");
        add_names(random, &out, "mentions");
        add_links(random, &out);
        sr_buffer_add(&out, ", \"interface\": {");
        add_links(random, &out);
        sr_buffer_add(&out, "}}");
    }
    sr_buffer_add(&out, "]}");
    return sr_buffer_text(&out);
}
