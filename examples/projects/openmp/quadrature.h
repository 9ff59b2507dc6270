#ifndef QUADRATURE_H
#define QUADRATURE_H

/* The area under 4 / (1 + x * x) from 0 to 1, by the midpoint rule. */
double integrate(int intervals);

#endif
