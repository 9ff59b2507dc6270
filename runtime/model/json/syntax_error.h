/* Naming the cause of a syntax error, of which cJSON only gives the place. Private to runtime/model. */
#ifndef SR_MODEL_JSON_SYNTAX_ERROR_H
#define SR_MODEL_JSON_SYNTAX_ERROR_H

typedef struct {
    const char *at;    /* Where it is in the text. */
    const char *cause; /* A clause for the message, or NULL if there is no error. */
} sr_json_error;

/* Returns the error in a text that cJSON refused, given where cJSON stopped. */
sr_json_error sr_json_explain_error(const char *text, const char *stop);

#endif
