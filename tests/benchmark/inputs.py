"""The seeded projects, models and rules that the benchmark measures."""

from __future__ import annotations

import json
import random
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple

LAYER_WIDTH = 25
PACKAGES = ["OpenMP::OpenMP_C", "Threads::Threads", "m"]


class Target(NamedTuple):
    name: str
    kind: str
    links: list[str]


def libraries(count: int) -> Iterator[Target]:
    """Shared libraries, each linking four static libraries of its own and two random earlier targets."""
    chance = random.Random(1)
    for first in range(0, count, 5):
        own = [f"t{first + i}" for i in range(4)]
        for name in own:
            yield Target(name, "STATIC", [chance.choice(PACKAGES)] if chance.random() < 0.05 else [])
        earlier = [f"t{i}" for i in chance.sample(range(first), min(first, 2))]
        yield Target(f"t{first + 4}", "SHARED", own + earlier)


def chain(count: int) -> Iterator[Target]:
    for i in range(count):
        yield Target(f"t{i}", "STATIC", [f"t{i - 1}"] if i else PACKAGES[:1])


def layers(count: int) -> Iterator[Target]:
    """Each library links the whole layer below it."""
    for i in range(count):
        start = i - i % LAYER_WIDTH
        below = [f"t{j}" for j in range(start - LAYER_WIDTH, start)]
        yield Target(f"t{i}", "SHARED", below if start else PACKAGES[:1])


def programs(count: int) -> Iterator[Target]:
    """Each program shares an OpenMP library with the one before."""
    for i in range(0, count, 2):
        yield Target(f"t{i}", "STATIC", PACKAGES[:1])
        yield Target(f"t{i + 1}", "EXECUTABLE", [f"t{j}" for j in (i - 2, i) if j >= 0])
    yield Target("last", "STATIC", [])


def write_project(folder: Path, targets: Iterator[Target]) -> None:
    lines = [
        "cmake_minimum_required(VERSION 3.21)",
        "project(benchmark C)",
        "find_package(OpenMP REQUIRED)",
        "find_package(Threads REQUIRED)",
    ]
    for target in targets:
        lines.append(f"add_library({target.name} {target.kind} part.c)")
        if target.links:
            lines.append(f"target_link_libraries({target.name} PRIVATE {' '.join(target.links)})")
    folder.mkdir()
    (folder / "part.c").write_text("int part(void) { return 1; }\n")
    (folder / "CMakeLists.txt").write_text("\n".join(lines) + "\n")


def write_parent_project(folder: Path, child: str) -> None:
    """A top directory that only sets flags and adds `child`, whose variables thus differ from its own."""
    lines = [
        "cmake_minimum_required(VERSION 3.21)",
        "project(parent C)",
        "add_compile_options(-O2 -g -Wall -Wextra -std=gnu11)",
        f"add_subdirectory({child})",
    ]
    (folder / "CMakeLists.txt").write_text("\n".join(lines) + "\n")


def write_sources_project(folder: Path, count: int) -> None:
    """One library with so many sources. Every second one has a flag of its own, and so its own group."""
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(benchmark C)", "add_library(many STATIC)"]
    folder.mkdir()
    for i in range(count):
        (folder / f"s{i}.c").touch()
        lines.append(f"target_sources(many PRIVATE s{i}.c)")
        if i % 2:
            lines.append(f"set_property(SOURCE s{i}.c PROPERTY COMPILE_OPTIONS -frandom-seed={i})")
    (folder / "CMakeLists.txt").write_text("\n".join(lines) + "\n")


def write_programs_project(folder: Path, count: int) -> None:
    """So many short programs over an archive of as many sources. Every second one starts threads."""
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(benchmark C)", "add_library(parts STATIC)"]
    headers = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    folder.mkdir()
    for i in range(count):
        work = "pthread_t t; pthread_create(&t, 0, malloc, 0);" if i % 2 else 'puts("");'
        (folder / f"part{i}.c").write_text(f"{headers}void part{i}(void) {{ {work} }}\n")
        (folder / f"main{i}.c").write_text(f"{headers}void part{i}(void);\nint main(void) {{ part{i}(); }}\n")
        lines.append(f"target_sources(parts PRIVATE part{i}.c)")
        lines.append(f"add_executable(program{i} main{i}.c)\ntarget_link_libraries(program{i} PRIVATE parts)")
    (folder / "CMakeLists.txt").write_text("\n".join(lines) + "\n")


EVIDENCE_RULES = "calls pthread_create => uses pthread\nmentions SITE_REGION_* => --user\n"

# The first rule leaves few steps, and the second makes a step of each source.
SOURCE_RULES = {
    "some skipped": 'source.path like "*7.c" => skip source',
    "a flag for each": 'step == "compile" => flag "-DWHO=${source.path}"',
}


def write_model(path: Path, targets: Iterator[Target]) -> None:
    built = list(targets)
    listed = [{"name": t.name, "type": t.kind, "links": t.links} for t in built]
    listed.append({"name": "app", "links": [built[-1].name]})
    variables = {"UNIX": "1", "OpenMP_C_FOUND": "TRUE", "CMAKE_USE_PTHREADS_INIT": "1"}
    path.write_text(json.dumps({"variables": variables, "targets": listed}))


def write_rules(path: Path, count: int) -> None:
    """No two conditions are alike, so that none can share its answer with another. Some of them fire."""
    kinds = [
        "link t{n} and not SITE_OPTION_{n} => --user",
        "link Package{n}::* except via MPI::* => uses mpi",
        "library vendor{n} and UNIX => --memory",
        'target.name like "t{n}*" and step == "compile" => weak --nocompiler',
        'flag "-fsite{n}" or SITE_MODE == "mode{n}" => note "site setting {n}"',
    ]
    path.write_text("".join(f"site.r{n}: {kinds[n % len(kinds)].format(n=n)}\n" for n in range(count)))


class Growth(NamedTuple):
    """An input that grows in one respect only. `command` is `run` or `explain`, which asks about `app`."""

    name: str
    command: str
    rules: Callable[[int], Iterable[str]]
    targets: Callable[[int], Iterator[Target]] = lambda count: chain(20)


def each(pattern: str) -> Callable[[int], Iterable[str]]:
    return lambda count: (pattern.format(n=n) for n in range(count))


def one_rule(pattern: str) -> Callable[[int], Iterable[str]]:
    return lambda count: ["always => " + ", ".join(each(pattern)(count))]


def own_value(_count: int) -> Iterable[str]:
    return ['link OpenMP::* => --opari="${target.name}"']


def first_variant(_count: int) -> Iterable[str]:
    return ['target.name == "t1" => --thread=omp:ompt']


def declared_options(count: int) -> Iterable[str]:
    kinds = ["switch changes_code", "choice flows_down(openmp)", "choice binds_shared", "set"]
    return (f"declare option --site{n} {kinds[n % len(kinds)]}" for n in range(count))


GROWTHS = [
    Growth("values of a set", "run", each("always => --opari=v{n}")),
    Growth("values of a set", "explain", each("always => --opari=v{n}")),
    Growth("values in one rule", "explain", one_rule("--opari=v{n}")),
    Growth("losing values", "explain", each("always => --opari=v{n}, weak --opari=w{n}")),
    Growth("a value for each target", "run", own_value, chain),
    Growth("a value for each target", "explain", own_value, chain),
    Growth("programs in a chain", "run", first_variant, programs),
    Growth("declared options and targets", "run", declared_options, chain),
    Growth("options in use", "run", each("declare option --o{n} switch changes_code\nalways => --o{n}")),
    Growth("declared components", "run", each('declare component S{n} line("s{n}")\nalways => S{n}')),
    Growth("required components", "run", each("always => SITE{n}")),
    Growth("messages", "run", each('always => note "site setting {n}"')),
    Growth("facts", "explain", each("always => uses f{n}\nuses f{n} => --opari=v{n}")),
]
