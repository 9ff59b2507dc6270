#include <Kokkos_Core.hpp>
#include <cstdio>

long sum_squares(int count) {
    long total = 0;
    Kokkos::parallel_reduce(
        "add squares", count, KOKKOS_LAMBDA(int i, long &sum) { sum += static_cast<long>(i) * i; }, total);
    return total;
}

int main(int argc, char **argv) {
    Kokkos::ScopeGuard kokkos(argc, argv);
    std::printf("the squares add up to %ld\n", sum_squares(100));
    return 0;
}
