#include "physics.h"

#include <math.h>

double pull(double own, double other) {
    double distance = other - own;
    return distance / pow(distance * distance + 0.01, 1.5);
}
