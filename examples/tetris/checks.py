"""The rules of handout.txt. A cell is (column, row), from the top left of the well."""
import re
from playgrade import Game, expect, expect_equal, require, review

Cells = list[tuple[int, int]]
SHAPES = dict(zip("IOTSZJL", "@@@@ @@/@@ .@./@@@ .@@/@@. @@./.@@ @../@@@ ..@/@@@".split()))


def well(game: Game, *lines: str) -> list[str]:
    for line in lines:
        game.enter(line)
    wells = re.findall(r"(?:.*\|[.@#]{5,}\|.*\n?)+", game.text) or review("No well is shown.")
    return re.findall(r"\|([.@#]{5,})\|", wells[-1])


def cells(rows: list[str], mark: str = "@") -> Cells:
    return sorted((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == mark)


def piece(game: Game, *lines: str) -> Cells:
    return cells(well(game, *lines)) or review("No falling piece is shown.")


def shape(old: Cells, turns: int = 0) -> Cells:
    old = [(-y, x) for x, y in shape(old, turns - 1)] if turns else old
    return sorted((x - min(x for x, _ in old), y - min(y for _, y in old)) for x, y in old)


def drop(game: Game, *columns: int) -> Cells:
    for column in columns:
        way = column - piece(game)[0][0]
        require(piece(game, *"d" * way, *"a" * -way)[0][0] == column, "The piece would not move.")
        game.enter("x")
    return cells(well(game), "#")


def endings(game: Game) -> set[str]:
    return set(re.findall(r"[^|\n]*game\s+over[^|\n]*", game.reply.lower()))


def opening(game: Game) -> None:
    """The well starts empty, 10 wide and 16 high, and the score and the lines start at 0."""
    rows = well(game, "T")
    expect_equal(({len(row) for row in rows}, len(rows)), ({10}, 16), "the width and the height")
    expect_equal((cells(rows, "#"), game.number("Score"), game.number("Lines")), ([], 0, 0),
                 "the landed blocks, the score and the lines")


def order(game: Game) -> None:
    """The pieces come in the given order, over and over, each whole and in the top three rows."""
    game.enter("TLOSIJZ")
    for number, name in enumerate("TLOSIJZTL"):
        ways = [shape(cells(SHAPES[name].split("/")), n) for n in range(1 if name == "I" else 4)]
        expect(shape(piece(game)) in ways, f"Piece {number + 1} of TLOSIJZ is not the {name}.")
        expect(max(y for _, y in piece(game)) < 3, f"The {name} appears below the top three rows.")
        require(cells(well(game, *["aaa", "ddd", ""][number % 3], "x"), "#"), "No piece lands.")


def moves(game: Game) -> None:
    """a and d move the piece one cell left and right, and it does not fall."""
    now = piece(game, "T")
    for key, dx in ("a", -1), ("d", 1):
        while all(0 <= x + dx < len(well(game)[0]) for x, _ in now):
            now = [(x + dx, y) for x, y in now]
            expect_equal(cells(well(game, key)), now, f"the piece after {key}")


def blocked(game: Game) -> None:
    """A move into a wall or a landed block does nothing."""
    rows = well(game, "O")
    for key, dx, wall in ("a", -1, 0), ("d", 1, len(rows[0]) - 2):
        now = piece(run := game.fork(), *key * abs(wall - piece(game)[0][0]))
        require(now[0][0] == wall, "The piece did not get to the wall.")
        expect_equal(cells(well(run, key)), now, f"the piece after {key} at the wall")
        landed = drop(run := game.fork(), piece(game)[0][0] + 2 * dx)
        now = piece(run, *"s" * (len(rows) - 1 - piece(run)[-1][1]))
        require([(x + 2 * dx, y) for x, y in now] == landed, "The piece did not get beside one.")
        expect_equal(cells(well(run, key)), now, f"the piece after {key} into a block")


def turns(game: Game) -> None:
    """w turns the piece a quarter turn clockwise."""
    for name in "TLJSZI":
        first = piece(run := game.fresh(), name, *"sss")
        for n in 1, 2, 3, 4:
            expect_equal(shape(piece(run, "w")), shape(first, n), f"the {name} after turn {n}")


def steps(game: Game) -> None:
    """s moves the piece one cell down, and lands it when it cannot go down."""
    now = piece(game, "L")
    while max(y for _, y in now) < len(well(game)) - 1:
        expect_equal(cells(well(game, "s")), now := [(x, y + 1) for x, y in now], "the piece")
    expect_equal(cells(well(game, "s"), "#"), now, "the landed blocks after s on the floor")


def drops(game: Game) -> None:
    """x drops the piece all the way, onto the floor or onto landed blocks, and lands it."""
    rows = well(game, "JTS")
    for _ in range(3):
        now, landed = piece(game), cells(well(game), "#")
        while all(y + 1 < len(rows) and (x, y + 1) not in landed for x, y in now):
            now = [(x, y + 1) for x, y in now]
        expect_equal(cells(well(game, "x"), "#"), sorted(landed + now), "the blocks after x")


def clears(game: Game) -> None:
    """A full row is removed, and the rows above it move down."""
    require(len((rows := well(game, "IIO"))[0]) == 10, "The well is not 10 wide.")
    expect_equal(drop(game, 0, 4, 8), [(x, len(rows) - 1) for x in (8, 9)], "what a full row left")
    expect_equal(drop(game.fresh().fork("enter O"), 0, 2, 4, 6, 8), [], "what two full rows left")


def scores(game: Game) -> None:
    """Each removed row adds 1 to the lines and 100 to the score, and nothing else scores."""
    for names, columns in ("IIO", (0, 4, 8)), ("O", (0, 2, 4, 6, 8)):
        well(run := game.fresh(), names)
        score, lines = run.number("Score"), run.number("Lines")
        for count, column in enumerate(columns, 1):
            gone = (4 * count - len(drop(run := run.fork("enter s"), column))) // 10
            gains = run.number("Score") - score, run.number("Lines") - lines
            expect_equal(gains, (100 * gone, gone), f"the score and lines for {gone} rows")
        require(gone, "No row was removed.")


def game_over(game: Game) -> None:
    """When there is no room for a new piece, the program prints Game Over and ends."""
    rows = well(game, "O")
    require(len(cells(well(game.fork(), "x", "x"), "#")) == 8, "Pieces do not pile up.")
    usual = endings(game.fork("enter x"))  # A line of help may have the words too.
    for count in range(len(rows) // 2 + 2):
        game.enter("x")
        if (is_over := endings(game) - usual) or game.ended:
            break
    expect(is_over, "Squares are piled to the top, and there is no Game Over.")
    expect(count > 4, "The game is over with room for more.")
    expect(game.fork("enter").ended, "The program goes on after Game Over.")


def other_lines(game: Game) -> None:
    """Any line that is not a command changes nothing."""
    rows = well(game, "T", "s")
    for line in "z", "", "7", "hello", "dance", "sad":
        expect(well(game, line) == rows and not game.ended, f"The line {line!r} has an effect.")
