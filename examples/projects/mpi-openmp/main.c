#include <mpi.h>
#include <stdio.h>

enum { LIMIT = 100000 };

/* Counts the primes among first, first + stride, and so on below LIMIT. */
int count_primes(int first, int stride) {
    int count = 0;
#pragma omp parallel for reduction(+ : count)
    for (int number = first; number < LIMIT; number += stride) {
        int divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0) {
            divisor++;
        }
        count += divisor * divisor > number;
    }
    return count;
}

int main(int argc, char **argv) {
    int provided = 0, rank = 0, size = 0, total = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int count = count_primes(2 + rank, size);
    MPI_Reduce(&count, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        printf("%d primes below %d\n", total, LIMIT);
    }
    MPI_Finalize();
    return 0;
}
