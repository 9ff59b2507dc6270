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

enum { DEFAULT_OUTPUT_LIMIT = 16 << 20, POLL_MILLISECONDS = 50 };

/* These index the two streams of a child that are captured, and the two ends of the pipe of each. */
enum { OUTPUT, ERRORS, STREAM_COUNT };
enum { READ_END, WRITE_END };

/* A running child, and what it has printed so far. */
typedef struct {
    pid_t id;
    struct pollfd streams[STREAM_COUNT]; /* The descriptor of a stream that has ended is negative. */
    sr_buffer texts[STREAM_COUNT];
    size_t output_limit;
} child_process;

/* Returns the command's last change to a variable, or NULL. `variable` is a name, or "NAME=VALUE". */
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

char *const *sr_process_environment(sr_arena *arena, const sr_command *command) {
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

/* Starts the command with its output going to the pipes. Returns 0, or the errno value of a failure. */
static int spawn(sr_arena *arena, const sr_command *command, int pipes[STREAM_COUNT][2], pid_t *child) {
    char **arguments = SR_NEW_ARRAY(arena, char *, command->arguments.count + 1);
    memcpy(arguments, command->arguments.items, command->arguments.count * sizeof *arguments);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipes[OUTPUT][WRITE_END], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes[ERRORS][WRITE_END], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    /* The caller may have blocked signals, and the child must not inherit that. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    short flags = POSIX_SPAWN_SETSIGMASK;
    /* A command with a timeout gets a process group of its own, so that it can be killed with its children.
       Any other stays in ours, where the terminal's Ctrl-C reaches it. */
    if (command->timeout > 0) {
        flags |= POSIX_SPAWN_SETPGROUP;
    }
    posix_spawnattr_setflags(&attributes, flags);

    int failure = posix_spawnp(child, arguments[0], &actions, &attributes, arguments,
                               sr_process_environment(arena, command));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Waits up to `milliseconds` for output, and reads what has come. Returns false if nothing happened. */
static bool read_output(child_process *child, int milliseconds) {
    if (poll(child->streams, STREAM_COUNT, milliseconds) <= 0) {
        return false;
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (!child->streams[i].revents) {
            continue;
        }
        char chunk[65536];
        ssize_t count = read(child->streams[i].fd, chunk, sizeof chunk);
        if (count == 0) {
            child->streams[i].fd = -1;
        } else if (count > 0 && child->texts[i].length < child->output_limit) {
            sr_buffer_add_bytes(&child->texts[i], chunk, (size_t)count);
        }
    }
    return true;
}

/* Reads what an ended child has left in the pipes. It stops after a second, in case a process that the child
   left behind goes on writing. */
static void read_remaining_output(child_process *child) {
    double deadline = seconds_now() + 1;
    bool has_more = true;
    while (has_more && seconds_now() < deadline) {
        has_more = read_output(child, 0);
    }
}

/* Reads the child's output until it ends, and stores its wait status. Returns false if it had to be killed
   for the timeout. The end of the pipes is not waited for, since a daemon that the child has started may keep
   them open. */
static bool wait_for_end(child_process *child, unsigned timeout, int *status) {
    double deadline = seconds_now() + timeout;
    for (;;) {
        bool may_print = child->streams[OUTPUT].fd >= 0 || child->streams[ERRORS].fd >= 0;
        int wait_flags = 0;
        if (may_print || timeout > 0) {
            wait_flags = WNOHANG;
        }
        pid_t ended = waitpid(child->id, status, wait_flags);
        if (ended == child->id || (ended < 0 && errno != EINTR)) {
            read_remaining_output(child);
            return true;
        }
        if (timeout > 0 && seconds_now() > deadline) {
            kill(-child->id, SIGKILL);
            waitpid(child->id, status, 0);
            return false;
        }
        /* A child that has closed both streams is about to end, so it is looked at again soon. */
        read_output(child, may_print ? POLL_MILLISECONDS : 1);
    }
}

/* Waits for a child that has been started, and describes how it ended. */
static sr_outcome collect_outcome(sr_arena *arena, pid_t id, const sr_command *command,
                                  int pipes[STREAM_COUNT][2]) {
    unsigned timeout = command->timeout;
    child_process child = {.id = id, .output_limit = command->output_limit};
    if (child.output_limit == 0) {
        child.output_limit = DEFAULT_OUTPUT_LIMIT;
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        child.streams[i] = (struct pollfd){.fd = pipes[i][READ_END], .events = POLLIN};
        child.texts[i] = (sr_buffer){.arena = arena};
    }
    sr_outcome outcome = {.status = -1};
    int status = -1;
    if (!wait_for_end(&child, timeout, &status)) {
        outcome.problem =
            sr_text_format(arena, "gave no answer in %u second%s", timeout, sr_text_plural(timeout));
    } else if (WIFEXITED(status)) {
        outcome.status = WEXITSTATUS(status);
    } else {
        outcome.problem = sr_text_format(arena, "was ended by signal %d", WTERMSIG(status));
    }
    if (outcome.status > 0) {
        outcome.problem = sr_text_format(arena, "ended with status %d", outcome.status);
    }
    outcome.output = sr_buffer_text(&child.texts[OUTPUT]);
    outcome.errors = sr_buffer_text(&child.texts[ERRORS]);
    return outcome;
}

static void close_pipe_ends(int pipes[STREAM_COUNT][2], int end) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (pipes[i][end] >= 0) {
            close(pipes[i][end]);
        }
    }
}

sr_outcome sr_process_run(sr_arena *arena, const sr_command *command) {
    int pipes[STREAM_COUNT][2] = {{-1, -1}, {-1, -1}};
    pid_t child = 0;
    int failure = 0;
    if (pipe2(pipes[OUTPUT], O_CLOEXEC) != 0 || pipe2(pipes[ERRORS], O_CLOEXEC) != 0) {
        failure = errno;
    } else {
        failure = spawn(arena, command, pipes, &child);
    }
    close_pipe_ends(pipes, WRITE_END);
    sr_outcome outcome = {.status = -1, .output = "", .errors = ""};
    if (failure) {
        outcome.problem = sr_text_format(arena, "could not be started: %s", strerror(failure));
    } else {
        outcome = collect_outcome(arena, child, command, pipes);
    }
    close_pipe_ends(pipes, READ_END);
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
