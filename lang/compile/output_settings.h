/* The outputs that give a setting: arguments, `drop`, `also`, `flag` and `setenv`. Private to lang/compile.
 */
#ifndef SR_COMPILE_OUTPUT_SETTINGS_H
#define SR_COMPILE_OUTPUT_SETTINGS_H

#include "lang/compile/compilation.h"

/* Returns the operand that is the value of such an output, or NULL if it has none. */
const sr_operand *sr_output_value(const sr_output *output);

/* Reports what is wrong with the output, apart from the names in its value. */
void sr_output_check_setting(sr_compilation *compilation, const sr_output *output);

/* Returns the output's setting, whose value is NULL if it holds ${...}. This adds the key of a flag or of a
   new variable to the program, so call it once for each output, in the order of the rules. */
sr_setting sr_output_make_setting(sr_compilation *compilation, const sr_output *output);

#endif
