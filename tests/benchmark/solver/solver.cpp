// Conjugate gradients for Poisson's equation on a square, in the style that costs a measurement the most:
// every access to the grid goes through small templates, which are defined outside their class and so are not
// inline.
#include <cstdio>
#include <vector>

constexpr int size = 200;
constexpr int iterations = 400;

template <class T> class Grid {
  public:
    explicit Grid(T value) : cells((size + 2) * (size + 2)) {
        for (int row = 1; row <= size; row++) {
            for (int column = 1; column <= size; column++) {
                (*this)(row, column) = value;
            }
        }
    }
    T &operator()(int row, int column);

  private:
    std::vector<T> cells;
};

template <class Index> Index offset(Index row, Index column) {
    return row * (size + 2) + column;
}

template <class T> T &Grid<T>::operator()(int row, int column) {
    return cells[offset(row, column)];
}

template <class T> T stencil(Grid<T> &u, int row, int column) {
    return 4 * u(row, column) - u(row - 1, column) - u(row + 1, column) - u(row, column - 1) -
           u(row, column + 1);
}

template <class T> void apply_laplacian(Grid<T> &from, Grid<T> &to) {
    for (int row = 1; row <= size; row++) {
        for (int column = 1; column <= size; column++) {
            to(row, column) = stencil(from, row, column);
        }
    }
}

template <class T> T dot_product(Grid<T> &left, Grid<T> &right) {
    T sum = 0;
    for (int row = 1; row <= size; row++) {
        for (int column = 1; column <= size; column++) {
            sum += left(row, column) * right(row, column);
        }
    }
    return sum;
}

template <class T> void scale_and_add(T own_factor, Grid<T> &own, T factor, Grid<T> &other) {
    for (int row = 1; row <= size; row++) {
        for (int column = 1; column <= size; column++) {
            own(row, column) = own_factor * own(row, column) + factor * other(row, column);
        }
    }
}

double solve(int steps) {
    Grid<double> solution(0), residual(1), direction(1), image(0);
    double norm = dot_product(residual, residual);
    for (int step = 0; step < steps; step++) {
        apply_laplacian(direction, image);
        double length = norm / dot_product(direction, image);
        scale_and_add(1.0, solution, length, direction);
        scale_and_add(1.0, residual, -length, image);
        double next_norm = dot_product(residual, residual);
        scale_and_add(next_norm / norm, direction, 1.0, residual);
        norm = next_norm;
    }
    return solution(size / 2, size / 2);
}

// With an argument it solves once, briefly, which is enough to tune by. Without one it runs long enough to be
// timed.
int main(int argc, char **) {
    if (argc > 1) {
        std::printf("%g\n", solve(iterations / 10));
        return 0;
    }
    for (int repeat = 0; repeat < 30; repeat++) {
        std::printf("%g\n", solve(iterations));
    }
}
