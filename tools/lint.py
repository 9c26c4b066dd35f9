"""Runs every linter on the project's files, or on the files and folders named."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "playgrade-lint"
FIRMWARE_FLAGS = ["--target=riscv32-unknown-elf", "-march=rv32imac", "-ffreestanding", "-std=c11",
                  "-Wall", "-Wextra", "-Ifirmware"]
# The tests' stand-in for the chip vendor's library, which they build with a student's project.
SMALL_LIBRARY = Path("grading/builds/tests/small_library")
SMALL_LIBRARY_FLAGS = [f"-I{SMALL_LIBRARY}/chip", f"-I{SMALL_LIBRARY}/chip/Include",
                       "-DHXTAL_VALUE=8000000"]
# Examples and starters are built as a student's work is, and by no target.
SUBMISSION_FLAGS = ["-std=c++17", "-Wall", "-Wextra", "-Igrading/kits"]
# The first version to pass over system headers, which halves its time. Debian 12 and 13 have it.
CLANG_TIDY = "clang-tidy-22"
# Most of a file's time otherwise goes on the standard library's unused templates, and on paths that
# the analyser follows deep into it.
QUICK_FLAGS = ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20",
               "-Xclang", "-analyzer-config", "-Xclang",
               "max-nodes=10000,c++-stdlib-inlining=false"]
# Debian 12's standard library uses what it has itself deprecated. The build reports our own uses.
OLD_LIBRARY_FLAGS = ["-Wno-deprecated-declarations", "-Wno-unknown-warning-option"]
CAPNP_PRELUDE = Path("replays/lint_prelude.hpp")
CSHARP_COLUMNS = 120
CHECKS_MODULE = Path("grading/own/python/playgrade.py")
# Stands among the flags of a file that the build compiles in a batch.
BATCHED = "-DPLAYGRADE_BATCHED"


def project_files(paths: list[str]) -> list[Path]:
    listing = subprocess.run(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths],
        check=True, capture_output=True, text=True).stdout
    return [Path(name) for name in listing.split("\0") if Path(name).is_file()]


def is_shell(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline().startswith((b"#!/usr/bin/env bash", b"#!/bin/sh"))


def is_test(path: Path) -> bool:
    return "tests" in path.parts or "fuzz" in path.parts


def passes(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *map(str, files)], check=False).returncode == 0


def compile_flags() -> dict[Path, list[str]]:
    """Each source's flags, as the build uses them, less the compiler, the input and the output."""
    flags = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        sources = [Path(entry["file"])]
        if sources[0].parent.name == "Unity":
            sources = list(map(Path, re.findall(r'#include "(.*)"', sources[0].read_text())))
        for source in sources:
            flags[source.resolve()] = [
                word for word in words[1:words.index("-o")] if not word.startswith("-Wno-restrict")]
            if Path(entry["file"]) != source:
                flags[source.resolve()].append(BATCHED)
    return flags


def fingerprint(source: Path, command: list[str], flags: list[str]) -> str:
    """Covers all that the verdict depends on, so that an unchanged file is not linted again."""
    search_flags = [flag for flag in flags if not flag.startswith(("--target", "-march"))]
    rule = subprocess.run(["gcc", "-MM", *search_flags, str(source)],
                          check=False, capture_output=True, text=True).stdout
    digest = hashlib.sha256(" ".join(command).replace(str(ROOT), "").encode())
    headers = shlex.split(rule.replace("\\\n", " "))[1:]
    for name in [".clang-tidy", str(source), *headers]:
        digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def joined(sources: list[Path]) -> Path:
    """Their texts are copied, as several checks pass over a file that is only included."""
    name = hashlib.sha256(" ".join(map(str, sources)).encode()).hexdigest()[:8]
    path = Path("build/lint") / sources[0].parent / f"{name}.cpp"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(source.read_text() for source in sources))
    return path


def with_own_places(report: str, batch: Path, sources: list[Path]) -> str:
    """Turns each place in the joined file into the place in the source that it came from."""
    def own_place(match: re.Match[str]) -> str:
        line = int(match[1])
        for source in sources:
            length = source.read_text().count("\n")
            if line <= length:
                return f"{source}:{line}"
            line -= length
        return match[0]

    return re.sub(rf"\S*{re.escape(str(batch))}:(\d+)", own_place, report)


def tidy(sources: list[Path], flags: list[str]) -> bool:
    source = sources[0] if len(sources) == 1 else joined(sources)
    # Each assertion in a test is a branch, and following them all takes minutes a file.
    skipped = ["--checks=-clang-analyzer-*"] if is_test(source) else []
    command = [CLANG_TIDY, "--quiet", "--config-file=.clang-tidy", *skipped, str(source), "--",
               *flags, *QUICK_FLAGS, *OLD_LIBRARY_FLAGS]
    stamp = CACHE / fingerprint(source, command, flags)
    if stamp.exists():
        return True
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    if result.returncode != 0:
        print(with_own_places(result.stdout or result.stderr, source, sources), file=sys.stderr)
        return False
    stamp.touch()
    return True


def solution_flags(source: Path) -> list[str]:
    """For the solution of a rubric in examples/, which is firmware, plain C, or C++ with Qt."""
    if any((folder / "platformio.ini").exists() for folder in source.parents):
        return FIRMWARE_FLAGS
    if source.suffix == ".c":
        return ["-std=c11", "-Wall", "-Wextra"]
    qt = subprocess.run(["pkg-config", "--cflags", "Qt5Widgets"],
                        check=True, capture_output=True, text=True).stdout
    return [*SUBMISSION_FLAGS, "-fPIC", *qt.replace("-I/", "-isystem/").split()]


def all_tidy(sources: list[Path], jobs: int) -> bool:
    """Files that the build may compile together are linted together, a whole folder at a time."""
    CACHE.mkdir(parents=True, exist_ok=True)
    built = compile_flags()
    batches: dict[tuple[Path, tuple[str, ...]], list[Path]] = {}
    all_are_built = True
    for source in sources:
        if source.parent.name in ("example", "starter"):
            flags = SUBMISSION_FLAGS
        elif source.parts[0] == "examples":
            flags = solution_flags(source)
        elif source.resolve() in built:
            flags = built[source.resolve()]
            if source.parent == CAPNP_PRELUDE.parent:
                flags = [*flags, "-include", str(CAPNP_PRELUDE)]
        elif SMALL_LIBRARY in source.parents:
            flags = [*FIRMWARE_FLAGS, *SMALL_LIBRARY_FLAGS]
        elif source.suffix == ".c":
            flags = FIRMWARE_FLAGS  # Built by custom commands, which CMake does not list.
        else:
            print(f"{source}: no target builds this file; run ./dev build", file=sys.stderr)
            all_are_built = False
            continue
        batches.setdefault((source.parent if BATCHED in flags else source, tuple(flags)),
                           []).append(source)
    largest_first = sorted(batches, key=lambda batch: -len(batches[batch]))
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(lambda batch: tidy(batches[batch], list(batch[1])), largest_first))
    return all_are_built and all(results)


def types_pass(files: list[Path]) -> bool:
    """Every rubric has a module named `checks`, so each of those is read by itself."""
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", "build/mypy"]
    rubrics = [path for path in files if path.name == "checks.py"]
    return all([passes(mypy, [path for path in files if path not in rubrics]),
                *(passes(mypy, [path, CHECKS_MODULE]) for path in rubrics)])


def typescript_passes(files: list[Path]) -> bool:
    """Debian's ESLint cannot parse TypeScript, so it reads what the type checker makes of it."""
    if not files:
        return True
    compiled = [Path("build/typescript") / path.with_suffix(".js") for path in files
                if not path.name.endswith(".d.ts")]
    os.environ["NODE_PATH"] = "/usr/share/nodejs"  # For a Node.js that is not Debian's own.
    return (passes(["tsc", "--project"], [Path("tsconfig.json")])
            and passes(["eslint", "--format", "unix"], compiled))


def tools_folder() -> Path:
    """As grading/builds/tools_folder.cpp finds it."""
    usual = Path("/var/lib") if Path.home() == Path("/root") else Path.home() / ".local/share"
    data = Path(os.environ.get("XDG_DATA_HOME") or usual)
    return Path(os.environ.get("PLAYGRADE_TOOLS") or data / "playgrade/tools")


def program_passes(folder: Path) -> bool:
    """Compiles one of Playgrade's C# programs with .NET's analysers, and warnings as errors."""
    sdk = next(tools_folder().glob("dotnet-*/sdk/*"), None)
    libraries: dict[str, Path] = {}
    for pattern in (folder / "references.txt").read_text().split():
        found = sorted(tools_folder().glob(pattern))
        if sdk is None or not found:
            print(f"{folder}: not linted; run `playgrade setup wpf`", file=sys.stderr)
            return "CI" not in os.environ
        libraries = {path.name: path for path in found} | libraries
    assert sdk is not None
    sources = sorted(folder.rglob("*.cs"))
    if (folder / "borrowed.txt").exists():  # A fuzzer's driver is compiled with what it drives.
        sources += map(Path, (folder / "borrowed.txt").read_text().split())
    long_lines = [f"{source}:{number}: longer than {CSHARP_COLUMNS} columns" for source in sources
                  for number, line in enumerate(source.read_text().splitlines(), 1)
                  if len(line) > CSHARP_COLUMNS]
    sys.stderr.writelines(line + "\n" for line in long_lines)
    os.environ["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1"
    Path("build/lint").mkdir(parents=True, exist_ok=True)
    analysers = sdk / "Sdks/Microsoft.NET.Sdk/analyzers"
    rules = analysers / "build/config/analysislevel_10_recommended.globalconfig"
    return passes([str(sdk.parent.parent / "dotnet"), str(sdk / "Roslyn/bincore/csc.dll"),
                   "-nologo", "-noconfig", "-nostdlib", "-nullable:enable", "-unsafe", "-warn:9999",
                   "-warnaserror", "-nowarn:1701",  # Roslyn's own libraries are for an older .NET.
                   "-out:build/lint/program.dll", f"-analyzerconfig:{rules}",
                   f"-analyzerconfig:{ROOT / 'tools/csharp.globalconfig'}",
                   *(f"-analyzer:{path}" for path in analysers.glob("*NetAnalyzers.dll")),
                   *(f"-r:{path}" for path in libraries.values())], sources) and not long_lines


def csharp_passes(files: list[Path]) -> bool:
    """A program is a folder with a references.txt. Other C# is built as a student's work is."""
    programs = {folder for path in files for folder in path.parents
                if (folder / "references.txt").exists()}
    return all([program_passes(folder) for folder in sorted(programs)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--format", action="store_true", help="rewrite the sources instead")
    arguments = parser.parse_args()

    os.chdir(ROOT)
    files = project_files(arguments.paths)
    native = [path for path in files if path.suffix in (".c", ".h", ".cpp", ".hpp")]
    python = [path for path in files if path.suffix == ".py"]
    typescript = [path for path in files if path.suffix == ".ts"]
    if arguments.format:
        return 0 if passes(["clang-format", "-i"], native + typescript) else 1

    results = [
        bool(files),
        passes(["clang-format", "--dry-run", "--Werror"], native + typescript),
        typescript_passes(typescript),
        passes(["shellcheck"], [path for path in files if is_shell(path)]),
        passes([sys.executable, "-m", "flake8"], python),
        types_pass([path for path in python if not is_test(path)]),
        csharp_passes([path for path in files if path.suffix == ".cs"]),
        all_tidy([path for path in native if path.suffix in (".c", ".cpp")], arguments.jobs),
    ]
    print(f"lint: {len(files)} files, {'clean' if all(results) else 'FAILED'}", file=sys.stderr)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
