#include "runtime/system/foreground.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK_BYTES = 65536, STATUS_NOT_STARTED = 126, STATUS_NOT_FOUND = 127, STATUS_OF_SIGNALS = 128 };
enum { READ_END, WRITE_END };

/* Users and batch systems send the first to stop a job, and the second to tell it something. */
static const int stopping_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static const int telling_signals[] = {SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGURG};

typedef struct {
    sr_arena *arena;
    pid_t child;
    int output;  /* The read end of the child's pipe. It is -1 once that is closed. */
    int signals; /* A signalfd. */
    sr_strings watched;
    /* A watched text may arrive in two chunks. So the window has the last `kept` bytes of earlier output, up
       to `overlap` of them, and then room for a chunk. */
    char *window;
    size_t kept, overlap;
    sr_ending ending;
} supervisor;

static bool outputs_share_a_file(void) {
    struct stat output, errors;
    return !isatty(STDOUT_FILENO) && fstat(STDOUT_FILENO, &output) == 0 &&
           fstat(STDERR_FILENO, &errors) == 0 && output.st_dev == errors.st_dev &&
           output.st_ino == errors.st_ino;
}

/* Starts the command with the signal mask that we had. Returns 0, or the errno value of a failure. */
static int spawn(supervisor *state, const sr_command *command, int write_end, const sigset_t *mask) {
    char **arguments = SR_NEW_ARRAY(state->arena, char *, command->arguments.count + 1);
    memcpy(arguments, command->arguments.items, command->arguments.count * sizeof *arguments);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (outputs_share_a_file()) {
        posix_spawn_file_actions_adddup2(&actions, write_end, STDOUT_FILENO);
    }
    posix_spawn_file_actions_adddup2(&actions, write_end, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    int failure = posix_spawnp(&state->child, arguments[0], &actions, &attributes, arguments,
                               sr_process_environment(state->arena, command));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Returns false if nobody reads our standard error any more. Bytes that cannot be written for another reason
   are dropped, since a full disk would not have ended the child either. */
static bool pass_on(const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(STDERR_FILENO, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno != EPIPE;
        }
    }
    return true;
}

static void search_window(supervisor *state, size_t length) {
    SR_EACH(text, state->watched) {
        if (!sr_strings_have(state->ending.seen, *text) &&
            memmem(state->window, length, *text, strlen(*text))) {
            SR_PUSH(state->arena, state->ending.seen, *text);
        }
    }
    state->kept = length;
    if (length > state->overlap) {
        state->kept = state->overlap;
        memmove(state->window, state->window + length - state->kept, state->kept);
    }
}

/* Handles one chunk of the child's output, and returns its length. If our own reader has gone, closing the
   pipe lets the child find that out in the usual way. */
static size_t relay_output(supervisor *state) {
    char *chunk = state->window + state->kept;
    ssize_t count = read(state->output, chunk, CHUNK_BYTES);
    if (count <= 0 || !pass_on(chunk, (size_t)count)) {
        close(state->output);
        state->output = -1;
        return 0;
    }
    search_window(state, state->kept + (size_t)count);
    return (size_t)count;
}

/* The end of the pipe is not waited for, since a daemon that the child has started may keep it open. */
static void relay_remaining_output(supervisor *state) {
    int waiting = 0;
    if (state->output >= 0) {
        ioctl(state->output, FIONREAD, &waiting);
    }
    for (size_t done = 0; state->output >= 0 && done < (size_t)waiting;) {
        done += relay_output(state);
    }
}

static void relay_signal(supervisor *state) {
    struct signalfd_siginfo received;
    if (read(state->signals, &received, sizeof received) != sizeof received) {
        return;
    }
    int number = (int)received.ssi_signo;
    if (number == SIGCHLD || number == SIGPIPE) {
        return;
    }
    for (size_t i = 0; i < SR_COUNT(stopping_signals); i++) {
        struct sigaction action;
        if (number == stopping_signals[i] && sigaction(number, NULL, &action) == 0) {
            state->ending.interrupted |= action.sa_handler != SIG_IGN;
        }
    }
    /* The terminal sends these two to the whole group, and mpirun takes a second one for impatience. */
    bool child_has_it = received.ssi_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
    if (!child_has_it) {
        kill(state->child, number);
    }
}

static double as_seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void wait_for_end(supervisor *state) {
    int status = 0;
    struct rusage usage = {0};
    while (wait4(state->child, &status, WNOHANG, &usage) == 0) {
        struct pollfd sources[] = {{.fd = state->signals, .events = POLLIN},
                                   {.fd = state->output, .events = POLLIN}};
        poll(sources, SR_COUNT(sources), -1);
        if (sources[0].revents) {
            relay_signal(state);
        }
        if (sources[1].revents) {
            relay_output(state);
        }
    }
    relay_remaining_output(state);
    state->ending.cpu_seconds = as_seconds(usage.ru_utime) + as_seconds(usage.ru_stime);
    if (WIFSIGNALED(status)) {
        state->ending.signal = WTERMSIG(status);
        state->ending.status = STATUS_OF_SIGNALS + state->ending.signal;
    } else {
        state->ending.status = WEXITSTATUS(status);
    }
}

/* Takes the signals that came as the child ended. They would otherwise end us before we have reported. */
static void take_late_signals(supervisor *state, const sigset_t *handled) {
    int number = 0;
    while ((number = sigtimedwait(handled, NULL, &(struct timespec){0})) > 0) {
        state->ending.interrupted |= number == SIGINT || number == SIGTERM;
    }
}

static sigset_t handled_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGPIPE);
    for (size_t i = 0; i < SR_COUNT(stopping_signals); i++) {
        sigaddset(&signals, stopping_signals[i]);
    }
    for (size_t i = 0; i < SR_COUNT(telling_signals); i++) {
        sigaddset(&signals, telling_signals[i]);
    }
    return signals;
}

/* Returns 0 once the command has ended, or the errno value that kept it from starting. */
static int supervise(supervisor *state, const sr_command *command, const sigset_t *mask) {
    int ends[2];
    if (state->signals < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    state->output = ends[READ_END];
    int failure = spawn(state, command, ends[WRITE_END], mask);
    close(ends[WRITE_END]);
    if (!failure) {
        wait_for_end(state);
    }
    if (state->output >= 0) {
        close(state->output);
    }
    return failure;
}

sr_ending sr_foreground_run(sr_arena *arena, const sr_command *command, sr_strings watched) {
    supervisor state = {.arena = arena, .watched = watched};
    SR_EACH(text, watched) {
        if (strlen(*text) > state.overlap) {
            state.overlap = strlen(*text);
        }
    }
    state.window = SR_NEW_ARRAY(arena, char, state.overlap + CHUNK_BYTES);

    /* If our parent has left SIGCHLD ignored, the child's status would be thrown away. */
    signal(SIGCHLD, SIG_DFL);
    sigset_t handled = handled_signals();
    sigset_t earlier_mask;
    sigprocmask(SIG_BLOCK, &handled, &earlier_mask);
    state.signals = signalfd(-1, &handled, SFD_CLOEXEC);
    state.ending.start_error = supervise(&state, command, &earlier_mask);
    if (state.signals >= 0) {
        close(state.signals);
    }
    take_late_signals(&state, &handled);
    sigprocmask(SIG_SETMASK, &earlier_mask, NULL);

    if (state.ending.start_error == ENOENT) {
        state.ending.status = STATUS_NOT_FOUND;
    } else if (state.ending.start_error) {
        state.ending.status = STATUS_NOT_STARTED;
    }
    return state.ending;
}
