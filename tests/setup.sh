# shellcheck shell=bash
# Installing what is missing, and building. Sourced by examples/run, tests/run and the stages in .ci.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # For the scripts that source this one.
build=${SCOREP_RULES_BUILD:-$top/build}

# A login node has hundreds of cores, and as many other users.
jobs=$(nproc)
jobs=$((jobs < 8 ? jobs : 8))

missing_debian=()
missing_rhel=()

has() {
  command -v "$1"
}

# has_header HEADER [COMPILER LANGUAGE]
has_header() {
  echo "#include <$1>" | "${2:-${CC:-cc}}" -E -x "${3:-c}" -
}

# has_library HEADER: the compiler finds it, or CMake will in a prefix that a module names.
has_library() {
  local prefix prefixes
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-/usr}"
  for prefix in "${prefixes[@]}"; do
    [ ! -e "$prefix/include/$1" ] || return 0
  done
  has_header "$1"
}

# has_version PROGRAM LOWEST
has_version() {
  local version
  version=$("$1" --version | grep -Eo '[0-9]+(\.[0-9]+)+' | sed -n 1p) &&
    printf '%s\n' "$2" "$version" | sort -C -V
}

# need DEBIAN_PACKAGE RHEL_PACKAGE CHECK...: notes the package unless the check passes.
# The checks look for the thing itself, so a module or a copy in the home directory counts.
need() {
  if ! "${@:3}" >/dev/null 2>&1; then
    missing_debian+=("$1")
    missing_rhel+=("$2")
  fi
}

need_build_tools() {
  need gcc gcc has "${CC:-cc}"
  need libc6-dev glibc-devel has_header stdio.h
  need make make has make
  need cmake cmake has_version cmake 3.21
  need mawk gawk has awk
  need flex flex has flex
  need bison bison has_version bison 3.0.4
  need libcjson-dev cjson-devel has_library cjson/cJSON.h
}

need_test_tools() {
  need_build_tools
  need libcmocka-dev libcmocka-devel has_library cmocka.h
  need python3 python3.11 has_version python3 3.8
  need ninja-build ninja-build has ninja
  need g++ gcc-c++ has g++
  need gfortran gcc-gfortran has gfortran
  need libopenmpi-dev openmpi-devel has_header mpi.h mpicc
  need openmpi-bin openmpi has mpiexec
  need ocl-icd-opencl-dev ocl-icd-devel has_library CL/cl.h
  need pkg-config pkgconf-pkg-config has pkg-config
}

# Trying sudo without the right to use it is reported to the administrators, so only their groups try.
may_install() {
  has apt-get >/dev/null && { [ "$(id -u)" = 0 ] || { has sudo >/dev/null && id -Gn | grep -qw sudo; }; }
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs the noted packages, or names them and exits.
install_missing() {
  [ ${#missing_debian[@]} -gt 0 ] || return 0
  if ! may_install; then
    cat >&2 <<END
Some packages are missing or too old, and installing them here takes root and apt.
  Debian, Ubuntu:  apt-get install ${missing_debian[*]}
  RHEL family:     dnf install ${missing_rhel[*]}
Ask for them, or load modules that provide them. docs/install.md shows ways without root.
END
    exit 1
  fi
  echo "Installing with apt-get: ${missing_debian[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing_debian[@]}" >/dev/null
  missing_debian=()
  missing_rhel=()
}

# build_in DIRECTORY [CMAKE_OPTION...]
build_in() {
  echo "Building scorep-rules in $1"
  cmake -S "$top" -B "$1" --log-level=WARNING --no-warn-unused-cli \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "${@:2}" >/dev/null
  cmake --build "$1" --parallel "$jobs"
}
