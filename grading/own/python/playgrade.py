"""What a check in Python plays a student's game with.

A check is a function that takes a Game. Its docstring is its rule:

    from playgrade import Game, expect_equal

    def first_score(game: Game) -> None:
        '''The score starts at 0.'''
        game.click("Start")
        expect_equal(game.number("Score"), 0, "the score")

It passes if it returns. It fails at a false `expect` or `assert`. What cannot be found or read is
left for review, and any other exception is an error in the check, which costs the student nothing.

Time is virtual, and in milliseconds. It passes only while a check waits or gives input.

Playgrade has its own copy of this file. The one beside a rubric is for editors and type checkers.
"""

from __future__ import annotations

import json
from typing import Any, BinaryIO, Callable, Iterable, Iterator, NamedTuple, NoReturn, TypeVar

__all__ = ["WAYS", "Cell", "Failed", "Game", "Grid", "NotFound", "Picture", "Thing", "expect",
           "expect_equal", "fail", "require", "review", "route", "turned"]

Value = int | bool | str
_Result = TypeVar("_Result")


class Failed(AssertionError):
    """The game breaks the rule. Uncaught, it makes the verdict `fail`."""


class NotFound(Exception):
    """Something cannot be found or read. Uncaught, it makes the verdict `review`."""


def fail(message: str) -> NoReturn:
    """Ends the check as `fail`. Say what was expected and what was seen: the student reads it."""
    raise Failed(message)


def review(message: str) -> NoReturn:
    """Ends the check, and leaves it to a person."""
    raise NotFound(message)


def _is_true(holds: object) -> bool:
    if callable(holds):
        raise TypeError("a function was given as a condition, and is always true; call it")
    return bool(holds)


def expect(holds: object, message: str) -> None:
    """Fails with the message unless `holds` is true."""
    if not _is_true(holds):
        fail(message)


def require(holds: object, message: str) -> None:
    """For what a check needs before it can try its rule: leaves it to a person unless `holds`."""
    if not _is_true(holds):
        review(message)


def expect_equal(seen: object, expected: object, what: str) -> None:
    """Fails with both values unless they are equal. `what` names them, as in "the score"."""
    if callable(seen):
        raise TypeError("expect_equal was given a function; call it")
    expect(seen == expected, f"Expected {what} to be {expected!r}, but it is {seen!r}.")


class Thing(NamedTuple):
    """Something on the screen at one moment, in pixels; in a terminal, in columns and rows."""

    kind: str  # text, button, input, picture, shape or body; in a built-in game, also its own.
    x: int  # Of its top left corner.
    y: int
    width: int
    height: int
    colour: str  # Such as "red"; empty if it has none.
    rgb: int | None  # 0xRRGGBB
    text: str
    name: str  # Of its file or its class.
    attributes: tuple[tuple[str, Value], ...]  # See `get`.

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def gap(self, other: Thing) -> int:
        """The room between the two: 0 if they touch, and less if they overlap."""
        return max(other.x - self.right, self.x - other.right,
                   other.y - self.bottom, self.y - other.bottom)

    def get(self, attribute: str) -> Value | None:
        """Such as "enabled", a body's "altitude", or one that a built-in game's page lists."""
        return dict(self.attributes).get(attribute)


class Picture(NamedTuple):
    """The screen's pixels at one moment."""

    width: int
    height: int
    rgb: bytes  # Three bytes a pixel, row by row from the top left.

    def at(self, x: int, y: int) -> int:
        """The colour as 0xRRGGBB."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"{x}, {y} is outside a picture of {self.width}x{self.height}")
        start = 3 * (y * self.width + x)
        return int.from_bytes(self.rgb[start:start + 3], "big")


_STEPS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
WAYS = tuple(_STEPS)  # Clockwise. Each is also the name of its arrow key.


def turned(way: str, quarters: int = 1) -> str:
    """The way after so many quarter turns clockwise."""
    return WAYS[(WAYS.index(way) + quarters) % 4]


def _way_of(across: int, down: int) -> str:
    if abs(across) >= abs(down):
        return "right" if across > 0 else "left" if across < 0 else ""
    return "down" if down > 0 else "up"


class Cell(NamedTuple):
    """A square of a board."""

    column: int
    row: int

    def after(self, *ways: str) -> Cell:
        """Where a step in each of those ways leads."""
        return Cell(self.column + sum(_STEPS[way][0] for way in ways),
                    self.row + sum(_STEPS[way][1] for way in ways))

    def way_to(self, other: Cell) -> str:
        """The way in which the other mostly lies; empty if it is this cell."""
        return _way_of(other.column - self.column, other.row - self.row)


class Grid(NamedTuple):
    """A board of square cells, `pitch` pixels apart, on which `origin` is in Cell(0, 0)."""

    origin: Thing
    pitch: float

    def cells(self, things: Iterable[Thing]) -> set[Cell]:
        """Those that have the middle of one of the things."""
        x, y = self.origin.middle
        return {Cell(round((across - x) / self.pitch), round((down - y) / self.pitch))
                for across, down in (thing.middle for thing in things)}


def route(start: Cell, goal: Cell, free: Iterable[Cell]) -> list[str] | None:
    """The fewest steps from one cell to another over the free ones, or None if there is no way."""
    unseen: set[tuple[int, int]] = {cell for cell in (*free, goal) if cell != start}
    queue: list[tuple[tuple[int, int], list[str]]] = [(start, [])]
    for (column, row), ways in queue:
        if (column, row) == goal:
            return ways
        for way, (across, down) in _STEPS.items():
            if (cell := (column + across, row + down)) in unseen:
                unseen.remove(cell)
                queue.append((cell, [*ways, way]))
    return None


def _quoted(text: object) -> str:
    escapes = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\x{byte:02x}"
               for byte in str(text).encode(errors="replace"))
    return '"' + "".join(escapes) + '"'


def _time(ms: float) -> str:
    if ms < 0:
        raise ValueError(f"a time cannot be negative, as {ms} is")
    return f"{ms:.3f}ms"


class _Link:
    """The conversation with Playgrade: a line for each request, and one of JSON for its reply."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self.requests = requests
        self.replies = replies
        self.dropped: list[int] = []
        self.last_used: Game | None = None  # The verdict's replay is of this one.

    def ask(self, request: str) -> Any:
        while self.dropped:
            self.requests.write(b"drop %d\n" % self.dropped.pop())
        self.requests.write(request.encode() + b"\n")
        self.requests.flush()
        outcome, value = json.loads(self.replies.readline())
        if outcome != "done":
            raise {"fail": Failed, "review": NotFound}.get(outcome, ValueError)(value)
        return value


class Game:
    """One run of the student's program, which has just started when a check is given it."""

    def __init__(self, link: _Link, number: int) -> None:
        self._link = link
        self._number = number
        self._pressed: tuple[str, ...] | None = None

    def __del__(self) -> None:
        self._link.dropped.append(self._number)

    def __copy__(self) -> Game:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Game:
        return self.fork()

    def _ask(self, verb: str, *words: object) -> Any:
        self._link.last_used = self
        return self._link.ask(" ".join([verb, str(self._number), *map(_quoted, words)]))

    # Input. Each takes a moment, as a person's would.

    def tap(self, key: str, times: int = 1) -> None:
        """Presses a key and lets go: "left", "space", "p", or on the Nano "boot"."""
        self.script(f"tap {key} x{times}")

    def hold(self, key: str, ms: float) -> None:
        self.script(f"hold {key} {_time(ms)}")

    def press(self, *keys: str) -> None:
        """Holds these keys, and no others, from now on. It takes no time."""
        if keys != self._pressed:  # A bot says the same at most looks.
            self._ask("press", *keys)
            self._pressed = keys

    def release(self) -> None:
        """Lets go of the keys that `press` holds."""
        self.press()

    def click(self, target: str | Thing) -> None:
        """Clicks a thing, or what has that label. Raises NotFound if none shows in 2 s."""
        if isinstance(target, str):
            self.script(f"click {_quoted(target)}")
        else:
            self._ask("click", target.kind, *target.middle)

    def click_at(self, x: int, y: int) -> None:
        self._ask("click", "shape", x, y)

    def type(self, text: str) -> None:
        self.script(f"type {_quoted(text)}")

    def enter(self, line: object = "") -> None:
        """Types a line, and presses Enter."""
        self.script(f"enter {_quoted(line)}")

    def begin(self) -> None:
        """In Sokoban, goes from power-on into the first level, by the way that Playgrade found."""
        self.script("begin")

    def script(self, lines: str) -> None:
        """Plays lines of an input script. An `expect` or an `await` in them can end the check."""
        self._ask("script", lines)

    # Time

    @property
    def ms(self) -> int:
        """How long this run has lasted."""
        return int(self._ask("ms"))

    def wait(self, ms: float) -> None:
        self.script(f"wait {_time(ms)}")

    def frames(self, ms: int, every: int = 50) -> Iterator[int]:
        """For a loop that looks now, and then every so often. Gives the time since it began."""
        start = self.ms
        passed = 0
        while passed < ms:
            yield passed
            passed = int(self._ask("wait", max(min(every, ms - passed), 1))) - start
        yield passed

    def until(self, look: Callable[[], _Result], within: int, every: int = 50) -> _Result | None:
        """Waits until `look()` gives something true, and gives that; or None if time runs out."""
        for _ in self.frames(within, every):
            if result := look():
                return result
        return None

    # The screen

    @property
    def text(self) -> str:
        """All that can be read on the screen, row by row."""
        return str(self._ask("text"))

    @property
    def reply(self) -> str:
        """What a console program has printed since the last input."""
        return str(self._ask("reply"))

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._ask("size")
        return width, height

    @property
    def ended(self) -> bool:
        """Whether the program has exited. A crash never gets this far: it fails the check."""
        return bool(self._ask("ended"))

    def shows(self, text: str) -> bool:
        """Whether the screen says so, in any case. If it does not, and part of the screen could
        not be read, then a verdict that is reached before more time passes is `review`."""
        return bool(self._ask("shows", text))

    def replies(self, text: str) -> bool:
        """Whether a console program has said so since the last input, in any case."""
        return bool(self._ask("replies", text))

    def lines_with(self, word: str) -> set[str]:
        """The rows of `text` that have it, in lower case. Take away those of an earlier moment, to
        tell a message from a line of help that has the same words."""
        return {line.strip() for line in self.text.lower().splitlines() if word.lower() in line}

    def number(self, label: str) -> int:
        """The whole number after a label, as in "Score: 10". Raises NotFound."""
        return int(self._ask("number", label))

    @property
    def numbers(self) -> list[int]:
        """Every run of digits in `text`, for a screen whose numbers have no labels."""
        spaced = "".join(letter if "0" <= letter <= "9" else " " for letter in self.text)
        return [int(digits) for digits in spaced.split()]

    def find(self, what: str = "") -> list[Thing]:
        """What fits a description such as 'red' or 'button "Start"', in reading order. With no
        description, all that is on the screen."""
        return [Thing._make((*parts, tuple(attributes.items())))
                for *parts, attributes in self._ask("find", what)]

    def one(self, what: str) -> Thing:
        """The only thing that fits the description. Raises NotFound for none, or for several."""
        found = self.find(what)
        if len(found) != 1:
            review(f"Looked for one thing that is {what}, and found {len(found)}.")
        return found[0]

    def moving(self, what: str = "thing", ms: int = 200) -> list[Thing]:
        """Those of `find(what)` that will not be where they are after that long. It takes no
        time, as it looks ahead on a fork."""
        later = set(self.fork(f"wait {_time(ms)}").find(what))
        return [thing for thing in self.find(what) if thing not in later]

    def follow(self, what: str, ms: int, every: int = 50) -> Iterator[tuple[Thing, int, int]]:
        """For a loop that keeps its eye on the one of `find(what)` that moves. At each look that
        sees it, gives it, and how far it has gone across and down since it was last seen."""
        before, last = set(self.find(what)), None
        for _ in self.frames(ms, every):
            now = self.find(what)
            changed = [thing for thing in now if thing not in before]
            before = set(now)
            if changed or last in before:
                thing = max(changed or now, key=lambda one: (one == last, one.area))
                yield thing, thing.x - (last or thing).x, thing.y - (last or thing).y
                last = thing

    def controls(self, what: str, keys: Iterable[str] = WAYS, ms: int = 400) -> dict[str, str]:
        """For each way that one of the keys moves `one(what)`, that key, as in {"up": "left"}. It
        takes no time: each key is held for that long on a fork, and compared with holding none."""
        def place(*held: str) -> tuple[int, int] | None:
            trial = self.fork()
            trial.press(*held)
            trial.wait(ms)
            return trial.one(what).middle if trial.find(what) else None

        x, y = place() or review(f"Looked for one thing that is {what}, and found 0.")
        found: dict[str, str] = {}
        for key in keys:
            if (moved := place(key)) and moved != (x, y):
                found.setdefault(_way_of(moved[0] - x, moved[1] - y), key)
        return found

    def picture(self) -> Picture:
        """Raises NotFound where there are no pixels, as in a terminal."""
        width, height, digits = self._ask("picture")
        return Picture(width, height, bytes.fromhex(digits))

    def field(self, name: str) -> Any:
        """A field of a built-in game, such as "money", or "status". Raises NotFound."""
        return self._ask("field", name)

    def has_field(self, name: str) -> bool:
        return bool(self._ask("has_field", name))

    # Other runs

    def fork(self, lines: str = "") -> Game:
        """A second run at this same moment, which then plays those lines of a script, if any. What
        is done to one run does not touch the other."""
        other = Game(self._link, self._ask("fork"))
        if lines:
            other.script(lines)
        return other

    def fresh(self, seed: int = 0, **settings: Value) -> Game:
        """Another run, from the start. The seed decides the program's clock and random numbers."""
        pairs = (word for pair in settings.items() for word in pair)
        return Game(self._link, self._ask("fresh", seed, *pairs))

    def takes(self, setting: str) -> bool:
        """Whether `fresh` can give the program that setting."""
        return bool(self._ask("takes", setting))

    def mark(self, text: str) -> None:
        """Names this moment in the replay."""
        self.script(f"mark {_quoted(text)}")
