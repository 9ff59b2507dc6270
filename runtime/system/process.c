#include "runtime/system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "lang/support/file.h"

enum { STREAMS = 2, MOST_OUTPUT = 16 << 20, POLL_MILLISECONDS = 50 };

/* The command's last change to a variable, or NULL. `variable` is a name, or "NAME=VALUE". */
static const char *last_change(const sr_command *command, const char *variable) {
    size_t length = strcspn(variable, "=");
    const char *last = NULL;
    SR_EACH(change, command->environment) {
        if (strcspn(*change, "=") == length && strncmp(*change, variable, length) == 0) {
            last = *change;
        }
    }
    return last;
}

const char *sr_process_variable(const sr_command *command, const char *name) {
    const char *change = last_change(command, name);
    if (!change) {
        return getenv(name);
    }
    const char *equals = strchr(change, '=');
    if (!equals) {
        return NULL;
    }
    return equals + 1;
}

static char *const *environment_of(sr_arena *arena, const sr_command *command) {
    sr_strings variables = {0};
    for (char **variable = environ; *variable; variable++) {
        if (!last_change(command, *variable)) {
            SR_PUSH(arena, variables, *variable);
        }
    }
    SR_EACH(change, command->environment) {
        if (strchr(*change, '=') && last_change(command, *change) == *change) {
            SR_PUSH(arena, variables, *change);
        }
    }
    SR_PUSH(arena, variables, NULL);
    return (char *const *)variables.items;
}

/* Returns 0 or an errno. Only a command with a timeout leaves our process group, so that it can be killed
   whole; the others share the terminal's Ctrl-C. */
static int start(sr_arena *arena, const sr_command *command, int pipes[STREAMS][2], pid_t *child) {
    char **arguments = SR_NEW_ARRAY(arena, char *, command->arguments.count + 1);
    memcpy(arguments, command->arguments.items, command->arguments.count * sizeof *arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipes[0][1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes[1][1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none); /* The caller may be holding signals back. */
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (command->timeout ? POSIX_SPAWN_SETPGROUP : 0));
    int failure =
        posix_spawnp(child, arguments[0], &actions, &attributes, arguments, environment_of(arena, command));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Reads what is ready, and returns whether anything was.
   A stream that has ended gets a negative descriptor. */
static bool drain(struct pollfd streams[STREAMS], sr_buffer texts[STREAMS], int milliseconds) {
    if (poll(streams, STREAMS, milliseconds) <= 0) {
        return false;
    }
    for (int i = 0; i < STREAMS; i++) {
        char chunk[65536];
        ssize_t count = streams[i].revents ? read(streams[i].fd, chunk, sizeof chunk) : -1;
        if (count == 0) {
            streams[i].fd = -1;
        } else if (count > 0 && texts[i].length < MOST_OUTPUT) {
            sr_buffer_add_bytes(&texts[i], chunk, (size_t)count);
        }
    }
    return true;
}

/* Returns false on a timeout. It waits for the child, not for the pipes: a daemon may keep those open. */
static bool await(pid_t child, unsigned timeout, struct pollfd streams[STREAMS], sr_buffer texts[STREAMS],
                  int *status) {
    double deadline = now() + timeout;
    for (;;) {
        bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
        pid_t ended = waitpid(child, status, open || timeout ? WNOHANG : 0);
        if (ended == child || (ended < 0 && errno != EINTR)) {
            break;
        }
        if (timeout && now() > deadline) {
            kill(-child, SIGKILL);
            waitpid(child, status, 0);
            return false;
        }
        drain(streams, texts, open ? POLL_MILLISECONDS : 1);
    }
    deadline = now() + 1;
    while (drain(streams, texts, 0) && now() < deadline) {
    }
    return true;
}

static void collect(sr_arena *arena, pid_t child, unsigned timeout, int pipes[STREAMS][2],
                    sr_outcome *outcome) {
    struct pollfd streams[STREAMS] = {{.fd = pipes[0][0], .events = POLLIN},
                                      {.fd = pipes[1][0], .events = POLLIN}};
    sr_buffer texts[STREAMS] = {{.arena = arena}, {.arena = arena}};
    int status = -1;
    if (!await(child, timeout, streams, texts, &status)) {
        outcome->problem =
            sr_text_format(arena, "gave no answer in %u second%s", timeout, sr_text_plural(timeout));
    } else if (!WIFEXITED(status)) {
        outcome->problem = sr_text_format(arena, "was ended by signal %d", WTERMSIG(status));
    } else {
        outcome->status = WEXITSTATUS(status);
        outcome->problem =
            outcome->status ? sr_text_format(arena, "ended with status %d", outcome->status) : NULL;
    }
    outcome->output = sr_buffer_text(&texts[0]);
    outcome->errors = sr_buffer_text(&texts[1]);
}

static void close_ends(int pipes[STREAMS][2], int end) {
    for (int i = 0; i < STREAMS; i++) {
        if (pipes[i][end] >= 0) {
            close(pipes[i][end]);
        }
    }
}

sr_outcome sr_process_run(sr_arena *arena, const sr_command *command) {
    sr_outcome outcome = {.status = -1, .output = "", .errors = ""};
    int pipes[STREAMS][2] = {{-1, -1}, {-1, -1}};
    pid_t child = 0;
    bool piped = pipe2(pipes[0], O_CLOEXEC) == 0 && pipe2(pipes[1], O_CLOEXEC) == 0;
    int failure = piped ? start(arena, command, pipes, &child) : errno;
    close_ends(pipes, 1);
    if (failure) {
        outcome.problem = sr_text_format(arena, "could not be started: %s", strerror(failure));
    } else {
        collect(arena, child, command->timeout, pipes, &outcome);
    }
    close_ends(pipes, 0);
    return outcome;
}

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !sr_file_is_directory(path);
}

const char *sr_process_find(sr_arena *arena, const char *name) {
    return sr_process_find_in(arena, name, getenv("PATH"));
}

const char *sr_process_find_in(sr_arena *arena, const char *name, const char *search_path) {
    if (strchr(name, '/')) {
        return is_program(name) ? name : NULL;
    }
    sr_strings directories = sr_text_split(arena, search_path, ":");
    SR_EACH(directory, directories) {
        const char *path = sr_path_join(arena, *directory, name);
        if (is_program(path)) {
            return path;
        }
    }
    return NULL;
}
