"""Runs every linter on the project's files, or on the files and folders named."""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "playgrade-lint"
FIRMWARE_FLAGS = ["--target=riscv32-unknown-elf", "-march=rv32imac", "-ffreestanding", "-std=c11",
                  "-Wall", "-Wextra", "-Ifirmware"]
# Examples and starters are built as a student's work is, and by no target.
SUBMISSION_FLAGS = ["-std=c++17", "-Wall", "-Wextra", "-Igrading/kits"]
# Two thirds of a file's time otherwise goes on the standard library's unused templates, and on
# paths that the analyser follows deep into it.
QUICK_FLAGS = ["-fdelayed-template-parsing", "-Xclang", "-analyzer-config", "-Xclang",
               "max-nodes=10000"]


def project_files(paths: list[str]) -> list[Path]:
    listing = subprocess.run(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths],
        check=True, capture_output=True, text=True).stdout
    return [Path(name) for name in listing.split("\0") if Path(name).is_file()]


def is_shell(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline().startswith(b"#!/usr/bin/env bash")


def is_test(path: Path) -> bool:
    return "tests" in path.parts or "fuzz" in path.parts


def passes(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *map(str, files)], check=False).returncode == 0


def compile_flags() -> dict[Path, list[str]]:
    """Each source's flags, as the build uses them, less the compiler, the input and the output."""
    flags = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = [
            word for word in words[1:words.index("-o")] if not word.startswith("-Wno-restrict")]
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


def tidy(source: Path, flags: list[str] | None) -> bool:
    if flags is None:
        print(f"{source}: no target builds this file; run ./dev build", file=sys.stderr)
        return False
    # Each assertion in a test is a branch, and following them all takes minutes a file.
    skipped = ["--checks=-clang-analyzer-*"] if is_test(source) else []
    command = ["clang-tidy", "--quiet", *skipped, str(source), "--", *flags, *QUICK_FLAGS,
               "-Wno-unknown-warning-option"]
    stamp = CACHE / fingerprint(source, command, flags)
    if stamp.exists():
        return True
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, file=sys.stderr)
        return False
    stamp.touch()
    return True


def all_tidy(sources: list[Path], jobs: int) -> bool:
    CACHE.mkdir(parents=True, exist_ok=True)
    flags = compile_flags()

    def tidy_one(source: Path) -> bool:
        if source.parent.name in ("example", "starter"):
            return tidy(source, SUBMISSION_FLAGS)
        # Firmware is built by custom commands, which CMake does not list.
        unlisted = FIRMWARE_FLAGS if source.suffix == ".c" else None
        return tidy(source, flags.get(source.resolve(), unlisted))

    with ThreadPoolExecutor(jobs) as pool:
        return all(list(pool.map(tidy_one, sources)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--format", action="store_true", help="rewrite C and C++ instead")
    arguments = parser.parse_args()

    os.chdir(ROOT)
    files = project_files(arguments.paths)
    native = [path for path in files if path.suffix in (".c", ".h", ".cpp", ".hpp")]
    python = [path for path in files if path.suffix == ".py"]
    if arguments.format:
        return 0 if passes(["clang-format", "-i"], native) else 1

    results = [
        bool(files),
        passes(["clang-format", "--dry-run", "--Werror"], native),
        passes(["shellcheck"], [path for path in files if is_shell(path)]),
        passes([sys.executable, "-m", "flake8"], python),
        passes([sys.executable, "-m", "mypy", "--strict", "--cache-dir", "build/mypy"],
               [path for path in python if not is_test(path)]),
        all_tidy([path for path in native if path.suffix in (".c", ".cpp")], arguments.jobs),
    ]
    print(f"lint: {len(files)} files, {'clean' if all(results) else 'FAILED'}", file=sys.stderr)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
