#include "lang/support/diagnostics.h"

void sr_diagnostics_add(sr_diagnostics *diagnostics, sr_diagnostic diagnostic) {
    SR_PUSH(diagnostics->arena, diagnostics->list, diagnostic);
    if (diagnostic.severity == SR_ERROR) {
        diagnostics->errors++;
    } else if (diagnostic.severity == SR_WARNING) {
        diagnostics->warnings++;
    }
}

void sr_diagnostics_add_all(sr_diagnostics *diagnostics, const sr_diagnostics *more) {
    SR_EACH(diagnostic, more->list) {
        sr_diagnostics_add(diagnostics, *diagnostic);
    }
}

SR_PRINTF(4, 0)
static void add_formatted(sr_diagnostics *diagnostics, sr_severity severity, sr_span span, const char *format,
                          va_list arguments) {
    const char *message = sr_text_vformat(diagnostics->arena, format, arguments);
    sr_diagnostics_add(diagnostics, (sr_diagnostic){.severity = severity, .message = message, .span = span});
}

void sr_diagnose(sr_diagnostics *diagnostics, sr_severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(diagnostics, severity, (sr_span){0}, format, arguments);
    va_end(arguments);
}

void sr_diagnose_at(sr_diagnostics *diagnostics, sr_severity severity, sr_span span, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(diagnostics, severity, span, format, arguments);
    va_end(arguments);
}

bool sr_fail(sr_diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(diagnostics, SR_ERROR, (sr_span){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool sr_fail_at(sr_diagnostics *diagnostics, sr_span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(diagnostics, SR_ERROR, span, format, arguments);
    va_end(arguments);
    return false;
}

const char *sr_severity_name(sr_severity severity) {
    static const char *const names[] = {[SR_NOTE] = "note", [SR_WARNING] = "warning", [SR_ERROR] = "error"};
    return names[severity];
}
