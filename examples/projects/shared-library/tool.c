#include <stdio.h>

#include "series.h"

int main(void) {
    printf("the sum is %.4f\n", sum_series(1, 1));
    return 0;
}
