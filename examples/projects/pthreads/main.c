#include <pthread.h>
#include <stdio.h>

enum { WORKERS = 2, LIMIT = 10000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int longest;

/* Follows the Collatz sequence from every WORKERS-th number, beginning at `*first`. */
void *search(void *first) {
    int best = 0;
    for (long start = *(long *)first; start < LIMIT; start += WORKERS) {
        int steps = 0;
        for (long number = start; number != 1; steps++) {
            number = number % 2 ? 3 * number + 1 : number / 2;
        }
        best = steps > best ? steps : best;
    }
    pthread_mutex_lock(&lock);
    longest = best > longest ? best : longest;
    pthread_mutex_unlock(&lock);
    return NULL;
}

int main(void) {
    pthread_t threads[WORKERS];
    long firsts[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        firsts[i] = i + 1;
        if (pthread_create(&threads[i], NULL, search, &firsts[i]) != 0) {
            return 1;
        }
    }
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(threads[i], NULL);
    }
    printf("the longest sequence has %d steps\n", longest);
    return 0;
}
