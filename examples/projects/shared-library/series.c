#include "series.h"

double sum_series(int first, int stride) {
    double sum = 0;
    for (int n = first; n <= 1000000; n += stride) {
        sum += 1.0 / n / n;
    }
    return sum;
}
