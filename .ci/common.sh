# shellcheck shell=bash
# What the stages share. Each stage installs what it needs, and keeps its files in $work.
# shellcheck source=tests/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../tests/setup.sh"

cd "$top" || exit
work=$build/ci
mkdir -p "$work"

# A case that lacks anything else fails instead of being skipped. No package holds Score-P, and CUDA is too large
# to install for each run.
export SCOREP_RULES_MAY_LACK="scorep-config scorep-nvcc nvcc nvcc_wrapper"

# What the cases need beyond the tools of tests/run.
need_optional_test_tools() {
  need ccache ccache has ccache
  need clang clang has clang
  need libomp-dev libomp-devel has_header omp.h clang
  need libtrilinos-kokkos-dev kokkos-devel test -e /usr/include/trilinos/Kokkos_Core.hpp
  need util-linux util-linux has setpriv
  need vim vim-enhanced has vim
  need lmod Lmod test -e /usr/share/lmod/lmod/init/bash
  need tcl tcl has tclsh
  need mandoc mandoc has mandoc
  need python3-dev python3-devel test -x /usr/bin/python3-config
}

# The build that tests/run makes, with warnings as errors.
build_plain() {
  need_test_tools
  need_optional_test_tools
  install_missing
  build_in "$build" -DSCOREP_RULES_TESTS=ON -DSCOREP_RULES_WERROR=ON
}

# One build serves the sanitizers and the fuzzers.
build_sanitized() {
  need_test_tools
  need_optional_test_tools
  need libclang-rt-dev compiler-rt has_libfuzzer
  need llvm llvm has llvm-symbolizer
  install_missing
  build_in "$work/sanitized" -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -g' \
    -DSCOREP_RULES_TESTS=ON -DSCOREP_RULES_WERROR=ON -DSCOREP_RULES_SANITIZE=ON -DSCOREP_RULES_FUZZ=ON
}

has_libfuzzer() {
  compgen -G "$(clang -print-runtime-dir)/libclang_rt.fuzzer*"
}

# conda_tools NAME PACKAGE...: installs the packages from conda-forge into $work/NAME, once.
conda_tools() {
  [ ! -e "$work/$1/complete" ] || return 0
  if ! has micromamba >/dev/null; then
    echo "This stage takes ${*:2} from conda-forge, and needs micromamba in PATH." >&2
    exit 1
  fi
  echo "Installing with micromamba into $work/$1: ${*:2}"
  rm -rf "${work:?}/$1"
  micromamba create --yes --quiet --prefix "$work/$1" --channel conda-forge "${@:2}"
  touch "$work/$1/complete"
}
