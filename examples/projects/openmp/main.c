#include <stdio.h>

#include "quadrature.h"

int main(void) {
    printf("pi is about %.6f\n", integrate(1000000));
    return 0;
}
