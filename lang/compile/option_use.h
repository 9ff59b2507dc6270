/* From an option as a rule writes it to the declared option that it means. Private to lang/compile. */
#ifndef SR_COMPILE_OPTION_USE_H
#define SR_COMPILE_OPTION_USE_H

#include "lang/compile/compilation.h"

/* Returns the argument that `use` stands for, or the `drop` of its option if `is_drop` is set. A value that
   holds ${...} is left NULL, since it is only known when the rule runs. For an undeclared option, only the
   result's text is set. */
sr_setting sr_option_use_resolve(const sr_compilation *compilation, const sr_option_use *use, bool is_drop);

/* Reports an undeclared option, and a value that the option does not take. `needs_value` says that a missing
   value is an error too. It is false after `arg` and `drop`, where the bare name stands for any value.
   Returns whether the option is declared. */
bool sr_option_use_check(sr_compilation *compilation, const sr_option_use *use, bool needs_value);

#endif
