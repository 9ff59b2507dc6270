#include "runtime/plan/stored_models.h"

#include <string.h>

/* The variables that the shipped rules of the first release read. This describes files that exist, so it does
   not change with stdrules/. Those rules read no -D or -I flag. */
/* clang-format off */
static const char *const first_watched[] = {
    "CMAKE_THREAD_LIBS_INIT_READ_EMPTY", "CMAKE_USE_PTHREADS_INIT", "CUDA_LIBRARIES", "KOKKOS_DEVICES",
    "KOKKOS_ENABLE_CUDA", "KOKKOS_ENABLE_HIP", "KOKKOS_ENABLE_OPENMP", "KOKKOS_ENABLE_PTHREAD",
    "KOKKOS_ENABLE_SERIAL", "Kokkos_DEVICES", "Kokkos_ENABLE_CUDA", "Kokkos_ENABLE_HIP",
    "Kokkos_ENABLE_OPENACC", "Kokkos_ENABLE_OPENMP", "Kokkos_ENABLE_PTHREAD", "Kokkos_ENABLE_SERIAL",
    "Kokkos_ENABLE_SYCL", "Kokkos_ENABLE_THREADS", "Kokkos_FOUND", "MPI_CUDA_COMPILER", "MPI_CUDA_FOUND",
    "MPI_CXX_COMPILER", "MPI_CXX_COMPILE_OPTIONS", "MPI_CXX_FOUND", "MPI_CXX_LIBRARIES",
    "MPI_CXX_LINK_FLAGS", "MPI_C_COMPILER", "MPI_C_COMPILE_OPTIONS", "MPI_C_FOUND", "MPI_C_LIBRARIES",
    "MPI_C_LINK_FLAGS", "MPI_Fortran_COMPILER", "MPI_Fortran_FOUND", "MPI_Fortran_LIBRARIES",
    "MPI_Fortran_LINK_FLAGS", "MPI_HIP_COMPILER", "MPI_HIP_FOUND", "OpenACC_CUDA_FOUND",
    "OpenACC_CXX_FOUND", "OpenACC_C_FOUND", "OpenACC_Fortran_FOUND", "OpenACC_HIP_FOUND",
    "OpenCLICDLoader_FOUND", "OpenCL_FOUND", "OpenMP_CUDA_FOUND", "OpenMP_CXX_FOUND", "OpenMP_C_FOUND",
    "OpenMP_Fortran_FOUND", "OpenMP_HIP_FOUND", "UNIX"};
/* clang-format on */

/* Most of the variables are enough, since an import may have had some shipped rules disabled. */
bool sr_stored_model_had_shipped_rules(const sr_project *project) {
    size_t watched = 0;
    for (size_t i = 0; i < SR_COUNT(first_watched); i++) {
        if (sr_strings_find(project->watched, first_watched[i])) {
            watched++;
        }
    }
    return watched > SR_COUNT(first_watched) / 2;
}

bool sr_stored_model_always_watches(const char *variable) {
    for (size_t i = 0; i < SR_COUNT(first_watched); i++) {
        if (strcmp(variable, first_watched[i]) == 0) {
            return true;
        }
    }
    return false;
}
