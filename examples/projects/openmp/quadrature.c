#include "quadrature.h"

double integrate(int intervals) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < intervals; i++) {
        double x = (i + 0.5) / intervals;
        sum += 4 / (1 + x * x);
    }
    return sum / intervals;
}
