#!/usr/bin/env python3
"""Prints the table of growth in docs/reference/limits.md: each job at two sizes.

Usage: tools/measure_growth.py [PART OF A JOB'S NAME]. It needs ./dev build, and GNU time.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parent.parent / "build"
LEVEL = "#######\n#@ $ .#\n#     #\n#######\n"

Cost = tuple[float, float]
Costs = Iterator[tuple[str, Cost]]


def measure(*words: object) -> Cost:
    """CPU seconds and peak megabytes of one command."""
    timed = ["/usr/bin/time", "--quiet", "-f", "%U %S %M", "-o", "cost", *map(str, words)]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode > 1:
        sys.exit(f"{words}: {done.stderr}")
    user, system, kibibytes = map(float, Path("cost").read_text().split())
    return user + system, kibibytes / 1000


def playgrade(*words: object) -> Cost:
    return measure(BUILD / "bin/playgrade", *words)


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def simulated_replay(times: int) -> Costs:
    write("script", "hold right 500ms\ntap w\nhold left 300ms\n" * 3600 * times)
    yield "Play and record an hour's Mario script", playgrade("run", "mario", "script", "-o", "r")
    yield "Verify that replay", playgrade("replay", "verify", "r")
    yield "Turn it into a script", playgrade("replay", "script", "r")
    yield "Open it in the viewer, and seek", playgrade(
        "view", "r", "--at", 180_000 * times, "--export", "r.png")


def observed_replay(times: int) -> Costs:
    write("script", "tap boot x3\n" + "tap right\ntap left\n" * 43 * times)
    yield "Record a minute of firmware", playgrade(
        "run", "nano", "script", "--firmware", BUILD / "firmware/sokoban.elf", "-o", "r")


def collection(times: int) -> Costs:
    write("levels", "".join(f"; {number}\n{LEVEL}\n" for number in range(5000 * times)))
    yield "Read and solve 5,000 small levels", playgrade("solve", "levels")


def served(game: str, requests: list[dict[str, Any]]) -> list[str]:
    """The greeting, and then each request with its reply."""
    lines = [json.dumps(request) + "\n" for request in requests]
    replies = subprocess.run([BUILD / "bin/playgrade", "serve", game], input="".join(lines),
                             capture_output=True, text=True, check=True).stdout.splitlines(True)
    return [replies[0], *(line for pair in zip(lines, replies[1:]) for line in pair)]


def trace(times: int) -> Costs:
    requests: list[dict[str, Any]] = [{"do": "start", "protocol": 1, "game": "geometry", "seed": 1}]
    x, y = json.loads(served("geometry", requests)[-1])["entities"][0]["position"]
    for step in range(1200 * times):
        keys = ["up", "left", "space"] if step % 50 < 10 else ["up"]
        requests.append({"do": "step", "ticks": 5, "keys": keys, "click": [x + 5, y + 5]})
    write("ann/run.trace", "".join(served("geometry", requests)))
    write("ann/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.0f1\n")
    write("ann/Assets/Player.cs", "using UnityEngine;\nclass Player : MonoBehaviour {}\n")
    yield "Judge a minute's trace of Geometry", playgrade("check", "geometry", "ann")


def scoreboard(times: int) -> Costs:
    write("level", LEVEL)
    write("script", "repeat 1000\nmoves rrr\ntap boot\nend\n")
    for _ in range(10 * times):
        last = playgrade("run", "sokoban", "script", "--level", "level")
    yield "Add 1,000 rounds to a scoreboard of 10,000", last
    yield "Show that scoreboard", playgrade("scores", "sokoban")


def whole_class(times: int) -> Costs:
    ids = [str(1000 + number) for number in range(300 * times)]
    for number, student in enumerate(ids):
        write(f"class/{student}.txt", f"wait {10 + number}ms\nmoves {'rrr'[number % 2:]}\n")
    write("level", LEVEL)
    write("rubric.toml", "assignment = 'a'\ngame = 'sokoban'\nlevel = 'level'\n" + "".join(
        f"checks.c{moves} = {{ within_moves = {moves}, points = 1 }}\n" for moves in range(1, 6)))
    write("sheet.csv", "Student,ID,Puzzle (1)\nPoints Possible,,5\n" + "".join(
        f"Name {student},{student},\n" for student in ids))
    # With no viewer beside it, a report draws no pictures, whose cost would hide all else.
    alone = shutil.copy(BUILD / "bin/playgrade", Path.cwd())
    grade = [alone, "grade", "rubric.toml", "class", "--roster", "sheet.csv", "-j", "1"]
    yield "Grade 300 scripts, with a roster and no report", measure(*grade, "--shard", "1/1")
    yield "Merge them, and write the report", measure(alone, "merge", "results", "-o", "all")
    yield "Grade them again, with nothing changed", measure(*grade, "-o", "all")
    yield "Export them to a Canvas sheet", playgrade(
        "export", "all", "--to", "canvas", "--template", "sheet.csv", "--column", "Puzzle")


def capture(times: int) -> Costs:
    def wires(byte: int, is_data: bool) -> bytes:
        levels = [(byte >> bit & 1) << 1 | is_data << 2 for bit in range(7, -1, -1)]
        return bytes(level | clock for level in levels for clock in (0, 0, 1, 1))

    with open("capture", "wb") as file:
        for frame in range(25 * times):
            file.write(wires(0x2C, False) + wires(frame % 251, True) * 160 * 80 * 2)
            file.write(bytes(140_000))
    yield "Decode half a second of an LCD that never rests", playgrade(
        "hil", "decode", "capture", "--rate", 48_000_000, "--running", "-o", "r")


def costs(job: Callable[[int], Costs], times: int) -> list[tuple[str, Cost]]:
    """The quickest of three runs, but for the class, which is long enough to be steady."""
    runs = []
    for _ in range(1 if job is whole_class else 3):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ.update(PLAYGRADE_DB=f"{folder}/scores.db", XDG_CACHE_HOME=f"{folder}/cache")
            runs.append(list(job(times)))
    return [min(step) for step in zip(*runs)]


def main() -> None:
    print("| Work | CPU time | At ten times the size | Memory | At ten times the size |")
    print("|---|---|---|---|---|")
    for job in (simulated_replay, observed_replay, collection, trace, scoreboard, whole_class,
                capture):
        if len(sys.argv) > 1 and sys.argv[1] not in job.__name__:
            continue
        for (work, usual), (_, large) in zip(costs(job, 1), costs(job, 10)):
            print(f"| {work} | {usual[0]:.2f} s | {large[0]:.2f} s "
                  f"| {usual[1]:.0f} MB | {large[1]:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
