/* What `declare evidence` says. The compiler of rules fills these tables, and the runtime reads them. */
#ifndef SR_DOMAIN_EVIDENCE_TABLES_H
#define SR_DOMAIN_EVIDENCE_TABLES_H

#include "lang/support/text.h"

typedef struct {
    sr_strings ignored_symbols; /* The globs of the symbols that no object of the project counts as having. */
    sr_strings ignored_libraries; /* The globs of the outside libraries that are not looked into, by name. */
    sr_strings loader_facts;      /* A program that has one of these facts is planned with the modules. */
} sr_evidence_tables;

#endif
