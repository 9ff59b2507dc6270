#ifndef PHYSICS_H
#define PHYSICS_H

/* Returns how strongly a particle at `other` pulls one at `own`, along a line. */
double pull(double own, double other);

#endif
