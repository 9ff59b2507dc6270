/* Lets the heat from one end of a rod spread along it. */
#include <stdio.h>

enum { CELLS = 1000, STEPS = 200 };

static void advance(const double *now, double *next) {
#pragma omp parallel for
    for (int i = 1; i < CELLS - 1; i++) {
        next[i] = now[i] + 0.25 * (now[i - 1] - 2 * now[i] + now[i + 1]);
    }
}

int main(void) {
    static double even[CELLS] = {100};
    static double odd[CELLS] = {100};
    for (int step = 0; step < STEPS; step += 2) {
        advance(even, odd);
        advance(odd, even);
    }
    printf("the tenth cell has %.1f degrees\n", even[10]);
    return 0;
}
