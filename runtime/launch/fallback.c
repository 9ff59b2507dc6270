#include "runtime/launch/fallback.h"

#include <stdio.h>
#include <unistd.h>

#include "runtime/system/quote.h"

/* Makes the attempt in a child, so that the launch stays as it is. It prints into `log`, unless that is NULL.
 */
static int attempt_apart(sr_launch *launch, sr_link_attempt *attempt, FILE *log) {
    pid_t child = fork();
    if (child == 0) {
        if (log) {
            dup2(fileno(log), STDOUT_FILENO);
            dup2(fileno(log), STDERR_FILENO);
        }
        int status = attempt(launch);
        sr_launch_print_errors(launch);
        _exit(status);
    }
    return sr_launch_wait(child);
}

static void show(FILE *log) {
    rewind(log);
    for (int byte = getc(log); byte != EOF; byte = getc(log)) {
        putchar(byte);
    }
    fflush(stdout);
}

static const char *describe(sr_arena *arena, sr_strings arguments) {
    if (arguments.count == 0) {
        return "no arguments";
    }
    return sr_quote(arena, sr_quote_terminal, sr_quote_command(arena, arguments));
}

static int try_both(sr_launch *launch, const char *target, sr_link_attempt *attempt, FILE *log) {
    int status = attempt_apart(launch, attempt, log);
    if (status == 0 || status >= SR_LAUNCH_SIGNALLED) {
        show(log);
        return status;
    }
    const char *planned = describe(launch->arena, launch->step.arguments);
    launch->step.arguments = launch->step.earlier_arguments;
    status = attempt_apart(launch, attempt, NULL);
    if (status == 0) {
        fprintf(
            stderr,
            "scorep-rules: warning: '%s' does not link with %s, as its code asks for, so it has %s\n"
            "  build again before you run it; if this comes again, `scorep-rules explain` shows the rule\n",
            target, planned, describe(launch->arena, launch->step.arguments));
    }
    return status;
}

int sr_fallback_link(sr_launch *launch, const char *target, sr_link_attempt *attempt) {
    if (launch->step.earlier != SR_EARLIER_FALLBACK) {
        return attempt(launch);
    }
    FILE *log = tmpfile();
    if (!log) {
        return attempt(launch);
    }
    int status = try_both(launch, target, attempt, log);
    fclose(log);
    return status;
}
