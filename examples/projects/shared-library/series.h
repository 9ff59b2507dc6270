#ifndef SERIES_H
#define SERIES_H

/* The sum of 1 / (n * n) for n = first, first + stride, and so on up to a million. */
double sum_series(int first, int stride);

#endif
