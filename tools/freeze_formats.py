"""Writes one of every file that Playgrade keeps, and what it reads from them, to a new folder.

Every later version is tested on that folder, so it is never written again.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GAMES = ["sokoban", "pairs", "wheel", "typing", "bomberman", "mario", "rpg", "geometry"]
LARGEST_OBSERVED = 8000

LEVEL = "; Corridor\n#######\n#@ $ .#\n#     #\n#######\n"
RUBRIC = """assignment = "puzzle"
game = "sokoban"
level = "level.xsb"

[checks]
solved = { win = true, veto = true }
short = { within_moves = 3, points = 30.5 }
secret = { win = true, expect = "pushes <= 2", points = 9.5, hidden = true }
quick = { within_seconds = 1, points = 5, extra_credit = true }
style = { manual = "The solution is explained.", points = 10, needs = ["solved"] }

[groups.basic]
all = ["builds", "solved"]
points = 50

[late]
due = "2025-03-08 23:59"
zone = "America/New_York"
steps = [{ within = "6h", percent = 5 }, { within = "24h", percent = 10 }]
each_further_day = 20
extensions = { s1 = "2d" }
"""
ROSTER = """id,name,group,handed in
s1,学生一,,2025-03-10 12:00
s2,Student 2,Team,2025-03-09 12:00
s3,Student 3,Team,
s4,Student 4,,2025-03-08 12:00
s5,Student 5,,
"""
OWN_RUBRIC = """assignment = "guess"
runs_on = "console"

[checks]
readme = { file = "README*", points = 10 }
greets = { script = "greets.txt", rule = "It asks for a number.", points = 40 }
ends = { python = "checks.py:ends", needs = ["greets"], points = 50 }

[samples.silent]
path = "solution"
replace = ["number", ""]
fails = ["greets"]
"""
OWN_CHECKS = '''def ends(game):
    """It ends when 0 is typed."""
    game.enter("0")
'''
GRADE = ["grade", "rubric.toml", "class", "--roster", "roster.csv", "--json"]


def playgrade(*words: str, typed: str = "") -> str:
    done = subprocess.run([ROOT / "build/bin/playgrade", *words], input=typed, text=True,
                          capture_output=True, check=False)
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return done.stdout


def write_observed(game: str, submission: Path, results: Path) -> None:
    playgrade("check", game, str(submission), "-o", str(results))
    sizes = {path: path.stat().st_size for path in sorted(results.rglob("*.replay"))}
    limit = max(LARGEST_OBSERVED, min(sizes.values()))
    small = [path for path, size in sizes.items() if size <= limit]
    shutil.copyfile(max(small, key=sizes.__getitem__), f"observed/{results.name}.replay")


def write_replays(scratch: Path) -> None:
    for kind in ("simulated", "observed"):
        Path(kind).mkdir()
    for game in GAMES:
        playgrade("run", game, "--bot", "--seed", "2", "--db", str(scratch / "scores.db"),
                  "-o", f"simulated/{game}.replay")
        example = ROOT / "grading/assignments" / game / "example"
        if example.is_dir():
            write_observed(game, example, scratch / game)
    # These are kept otherwise than a kit's: as collages, pages of a terminal and 3D worlds.
    write_observed("pairs", ROOT / "grading/assignments/pairs/tests/wpf_game",
                   scratch / "pairs-wpf")
    write_observed("geometry", ROOT / "grading/assignments/geometry/tests/unity_game",
                   scratch / "geometry-unity")
    write_observed("mario", ROOT / "grading/assignments/mario/tests/qt_game", scratch / "mario-qt")
    write_observed("rpg", ROOT / "grading/assignments/rpg/tests/console_game",
                   scratch / "rpg-console")
    playgrade("run", "nano", "-", "--firmware", str(ROOT / "build/firmware/sokoban.elf"),
              "-o", "observed/nano.replay", typed="wait 500ms\ntap boot x2\nmark play\nmoves rd\n")


def write_scoreboard() -> None:
    run = ["-", "--db", "scores.db", "--player"]
    playgrade("run", "sokoban", *run, "s1", "--level", "level.xsb", typed="moves rduRR")
    playgrade("run", "sokoban", *run, "学生二", "--level", "level.xsb", typed="moves rRR")
    for game in GAMES[1:]:
        script = playgrade("replay", "script", f"simulated/{game}.replay")
        # Only a round that has ended is stored, and the Typing Game's bot never loses.
        playgrade("run", game, *run, "s1", typed=script + "wait 120s\n")
    playgrade("play", "rpg", "--terminal", "--seed", "2", "--db", "scores.db", "--player", "s1",
              typed="wizard\nMerla\nsave\nexit\n")
    playgrade("saves", "export", "Merla", "--db", "scores.db", "-o", "character.save")


def mark_at_the_desk() -> None:
    """Stores what the command line cannot: comments, an adjustment and the markers' shares."""
    with subprocess.Popen([ROOT / "build/bin/playgrade", "review", "results", "--no-browser"],
                          stdout=subprocess.PIPE, text=True) as desk:
        assert desk.stdout is not None
        address = desk.stdout.readline().strip()

        def ask(route: str, body: object = None) -> Any:
            sent = None if body is None else json.dumps(body).encode()
            request = urllib.request.Request(f"{address}api/{route}", sent,
                                             {"Content-Type": "application/json"})
            with urllib.request.urlopen(request) as reply:
                return json.load(reply)

        try:
            ask("comment", {"check": "style", "text": "Terse", "points": -200, "by": "ta"})
            comment = ask("class")["comments"][0]["id"]
            student = ask("student?student=s4")
            marks: dict[str, dict[str, object]] = {
                "style": {"start": "comments", "comments": [comment]},
                "=total": {"points": 150, "note": "For the bug report."},
                "@1:s4.txt": {"note": "Why stop here?"}}
            ask("marks", {"by": "ta", "changes": [
                {"key": "s4", "item": item, "restores": "", "mark": {"passes": True, **mark},
                 "seen": student["findings"].get(item, {}).get("seen", student["blank"])}
                for item, mark in marks.items()]})
            ask("split", {"markers": ["ta", "other"]})
        finally:
            desk.terminate()
            desk.communicate()


def write_gradebook() -> None:
    Path("rubric.toml").write_text(RUBRIC)
    Path("roster.csv").write_text(ROSTER)
    Path("class").mkdir()
    for student, moves in (("s1", "rRR"), ("s2", "rduRR"), ("s4", "r")):
        Path(f"class/{student}.txt").write_text(moves + "\n")
    Path("results/hints").mkdir(parents=True)
    Path("results/hints/s4.toml").write_text('file = "s4.txt"\n')
    playgrade(*GRADE)
    for mark in (["s1", "style", "fail"], ["s1", "style", "7.5", "--note", "Brief, but right."],
                 ["s2", "late", "2%"], ["s4", "short", "pass"], ["s4", "short", "clear"]):
        playgrade("mark", "results", *mark, "--by", "ta")
    mark_at_the_desk()
    playgrade("settle", "results", "missing", "--by", "ta")
    shutil.rmtree("results/report")


def write_rubrics(scratch: Path) -> None:
    Path("rubrics").mkdir()
    Path("rubrics/nothing.zip").touch()
    for game in GAMES:
        playgrade("init", game, str(scratch / "init" / game))
        shutil.copyfile(scratch / "init" / game / "rubric.toml", f"rubrics/{game}.toml")
    Path("rubrics/own.toml").write_text(OWN_RUBRIC)
    Path("rubrics/checks.py").write_text(OWN_CHECKS)
    Path("rubrics/greets.txt").write_text('await text contains "number" within 1s\n')


def commands() -> list[list[str]]:
    found = [["replay", "info", str(path), "--json"] for path in sorted(Path().glob("*/*.replay"))]
    for game in GAMES:
        scores = ["scores", game, "--db", "scores.db", "--json"]
        found += [scores, [*scores, "--runs"]]
    found += [["check", str(path), "rubrics/nothing.zip", "--json", "-o", path.stem]
              for path in sorted(Path("rubrics").glob("*.toml"))]
    return found + [["saves", "--db", "scores.db", "--json"],
                    ["export", "results", "--to", "json", "--allow-pending"], GRADE]


def without(keys: set[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without(keys, item) for key, item in value.items() if key not in keys}
    return [without(keys, item) for item in value] if isinstance(value, list) else value


def transcript() -> str:
    # A later version may word its own verdicts otherwise, and give an assignment more checks.
    worded = {"message", "notes", "holdups"}
    volatile = {"grade": worded, "check": worded | {"checks", "pending_vetoes"}}
    entries = [{"command": words,
                "prints": without(volatile.get(words[0], set()), json.loads(playgrade(*words)))}
               for words in commands()]
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    if folder.exists():
        raise SystemExit(f"{folder} exists already")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # A gradebook stores where it was made, which must not be in a developer's own folders.
        made = scratch / "course"
        made.mkdir()
        os.chdir(made)
        Path("level.xsb").write_text(LEVEL)
        write_replays(scratch)
        write_scoreboard()
        write_gradebook()
        write_rubrics(scratch)
        shutil.copytree(made, folder)
        os.chdir(shutil.copytree(made, scratch / "copy"))
        (folder / "transcript.jsonl").write_text(transcript())


if __name__ == "__main__":
    main()
