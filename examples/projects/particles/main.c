#include <mpi.h>
#include <stdio.h>

#include "physics.h"

enum { PARTICLES = 1000, STEPS = 20 };

static double places[PARTICLES], moves[PARTICLES];

/* Works out the moves of every `stride`-th particle, and leaves the others at zero. */
void compute_moves(int first, int stride) {
#pragma omp parallel for
    for (int i = 0; i < PARTICLES; i++) {
        moves[i] = 0;
        for (int j = 0; i % stride == first && j < PARTICLES; j++) {
            moves[i] += 1e-7 * pull(places[i], places[j]);
        }
    }
}

void move_all(void) {
    MPI_Allreduce(MPI_IN_PLACE, moves, PARTICLES, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < PARTICLES; i++) {
        places[i] += moves[i];
    }
}

int main(int argc, char **argv) {
    int provided = 0, rank = 0, size = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 0; i < PARTICLES; i++) {
        places[i] = (double)i / PARTICLES;
    }
    for (int step = 0; step < STEPS; step++) {
        compute_moves(rank, size);
        move_all();
    }
    if (rank == 0) {
        printf("the cloud is %.3f wide\n", places[PARTICLES - 1] - places[0]);
    }
    MPI_Finalize();
    return 0;
}
