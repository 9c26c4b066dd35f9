"""Runs in the sandbox, and either describes a file of checks or runs one of them.

Its first line of input has all the source that it needs, so no file is left where a student's
program might find it.
"""

import io
import json
import sys
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType, TracebackType
from typing import Any

requests = sys.stdout.buffer
order = json.loads(sys.stdin.buffer.readline())
# The name of each module's file, and its text. The check's own module is __check__.
sources: dict[str, list[str]] = order["sources"]


def say(verb: str, *words: object) -> None:
    escaped = ("".join(f"\\x{byte:02x}" for byte in str(word).encode(errors="replace"))
               for word in words)
    requests.write(" ".join([verb, *(f'"{word}"' for word in escaped)]).encode() + b"\n")
    requests.flush()


def describe() -> None:
    """Without running any of it."""
    import ast

    name, text = sources["__check__"]
    try:
        tree = ast.parse(text, name)
        compile(tree, name, "exec")
    except (SyntaxError, ValueError) as error:
        return say("error", getattr(error, "lineno", 1) or 1, getattr(error, "msg", error))
    for part in tree.body:
        if isinstance(part, ast.FunctionDef):
            say("function", part.name, " ".join((ast.get_docstring(part) or "").split()))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                say("import", alias.name)
        elif isinstance(node, ast.ImportFrom) and node.module:
            say("import", node.module)


class Importer:
    """Of the modules in `sources`."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in sources else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name, text = sources[module.__name__]
        exec(compile(text, name, "exec", dont_inherit=True), module.__dict__)


def own_text(frame: FrameType) -> str | None:
    """The source that a frame runs, if that is the TA's."""
    module = frame.f_globals.get("__name__")
    return sources[module][1] if module in sources and module != "playgrade" else None


def place_of(trace: TracebackType | None) -> tuple[str, int, str]:
    """The file, the number and the text of the last of the TA's lines. The text is empty unless
    that line itself raised the exception."""
    place = sources["__check__"][0], 0, ""
    while trace:
        if (text := own_text(trace.tb_frame)) is not None:
            line = "" if trace.tb_next else text.split("\n")[trace.tb_lineno - 1].strip()
            place = trace.tb_frame.f_code.co_filename, trace.tb_lineno, line
        trace = trace.tb_next
    return place


def outcome_of(playgrade: Any, game: Any) -> tuple[str, int, str]:
    try:
        result = getattr(__import__("__check__"), order["function"])(game)
        if result is False:
            return "fail", 0, ""
        if result is not None and result is not True:
            raise TypeError(f"{order['function']} returned a {type(result).__name__}; a check "
                            "returns nothing, and uses expect or fail")
        return "pass", 0, ""
    except BaseException as error:
        name, number, line = place_of(error.__traceback__)
        if isinstance(error, playgrade.NotFound):
            return "review", number, str(error)
        if isinstance(error, playgrade.Failed) or (isinstance(error, AssertionError) and line):
            return "fail", number, str(error) or f"This does not hold: {line}"
        return "error", number, f"{name}{f':{number}' if number else ''}: " \
                                f"{type(error).__name__}: {error}"


def run() -> None:
    importer: Any = Importer()
    sys.meta_path.insert(0, importer)
    playgrade = __import__("playgrade")
    link = playgrade._Link(requests, sys.stdin.buffer)
    game = link.last_used = playgrade.Game(link, 0)
    if any("random" in text for _, text in sources.values() if text != sources["playgrade"][1]):
        __import__("random").seed(0)
    printed = sys.stdout = io.StringIO()
    sys.stdin = io.StringIO()
    outcome, line, message = outcome_of(playgrade, game)
    notes = [note[:300] for note in printed.getvalue().splitlines()[-20:] if note.strip()]
    say(outcome, link.last_used._number, line, message[:2000], *notes)


streams = sys.stdin, sys.stdout  # Each would close its buffer once it was replaced.
run() if "function" in order else describe()
