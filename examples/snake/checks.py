"""The rules of handout.txt. A cell is a complex number: 0 is the head's first, and 1j is below."""
from contextlib import suppress
from playgrade import Game, NotFound, expect, expect_equal, require, review

WAYS: dict[complex, str] = {1: "right", -1j: "up", -1: "left", 1j: "down"}


class Snake:
    def __init__(self, game: Game, button: str = "Start") -> None:
        game.release()
        game.click(button)
        self.game, self.first = game, complex(*game.one("yellow").middle)
        gaps = [abs(complex(*part.middle) - self.first) for part in game.find("green")]
        self.pitch = min([gap for gap in gaps if gap > 3] or review("The snake has no body."))
        self.head, self.way, self.xs, self.ys = 0j, 0j, {-4, 4}, {-4, 4}
        self.help = set(game.text.lower().splitlines())  # It may have the words Game Over too.

    def is_over(self) -> bool:
        new_lines = set(self.game.text.lower().splitlines()) - self.help
        return self.game.shows("Game Over") and any("over" in line for line in new_lines)

    def cells(self, colour: str) -> set[complex]:
        places = [(complex(*it.middle) - self.first) / self.pitch for it in self.game.find(colour)]
        return {complex(round(place.real), round(place.imag)) for place in places}

    def free(self) -> set[complex]:
        """The board is at least as large as the box around all the food so far."""
        return {complex(x, y) for x in range(min(self.xs), max(self.xs) + 1)
                for y in range(min(self.ys), max(self.ys) + 1)} - self.cells("green")

    def step(self, way: complex = 0) -> complex:
        """Presses the key for that way, if any. Gives the head's next move, or 0 if it has none."""
        self.game.press(*[WAYS[way]] if way else [])
        self.game.until(lambda: self.cells("yellow") != {self.head}, 1500)
        self.way = next(iter(self.cells("yellow")), self.head) - self.head
        self.head += self.way
        return self.way

    def go(self, *ways: complex) -> "Snake":
        return self if all(self.step(way) == way for way in ways) else review("Steering failed.")

    def eat(self, meals: int = 1) -> "Snake":
        for _ in range(meals):
            food = (self.cells("red") or review("No food is shown.")).pop()
            self.xs, self.ys = self.xs | {int(food.real)}, self.ys | {int(food.imag)}
            while self.head != food:
                free, queue = self.free() - {food}, [food]
                for cell in queue:  # The nearest to the food come first.
                    queue += [cell + way for way in WAYS if cell + way in free]
                    free -= {cell + way for way in WAYS}
                ways = [cell - self.head for cell in queue if abs(cell - self.head) == 1]
                self.go((ways or review("The snake is shut in."))[0])
        return self

    def crash(self, way: complex, steps: int, into: str) -> None:
        has_stopped = not all(self.step(way) for _ in range(steps))
        # One that has only left the screen would go on along the edge.
        self.game.script(f"hold {WAYS[way * 1j]} 600ms" if has_stopped else "wait 250ms")
        expect(self.is_over(), f"The snake hit {into}, and there is no Game Over.")
        expect(not self.game.moving("yellow", 1000), f"The snake goes on after it hit {into}.")


def opening(game: Game) -> None:
    """After Start the score is 0, there is one food, and a snake of three cells heads right."""
    expect_equal(len((snake := Snake(game)).cells("red")), 1, "the number of pieces of food")
    expect_equal(game.number("Score"), 0, "the score")
    expect_equal(len(snake.cells("green") | {0}), 3, "the snake's length")
    expect_equal(WAYS.get(snake.step(), "nowhere"), "right", "the snake's heading")


def waits(game: Game) -> None:
    """Nothing moves until Start is clicked."""
    expect(not game.fork("wait 100ms").moving("yellow", 1500), "The snake moves before Start.")
    require(Snake(game).step(), "The snake does not move after Start either.")


def speed(game: Game) -> None:
    """At the start the snake moves one cell every 150 to 250 ms."""
    snake = Snake(game)
    times = [game.ms for _ in range(6) if snake.step() or review("The snake does not keep going.")]
    expect(140 <= (ms := (times[5] - times[0]) // 5) <= 260, f"A step takes {ms} ms.")


def steers(game: Game) -> None:
    """Each of the four arrow keys turns the snake that way."""
    require((snake := Snake(game)).step() == 1, "The snake does not set off to the right.")
    for way in -1j, -1j, -1, -1, 1j, 1j, 1:
        expect_equal(WAYS.get(snake.step(way), "nowhere"), WAYS[way], "the way after that key")


def no_reverse(game: Game) -> None:
    """The key for the way that the snake has just come from does nothing."""
    snake = Snake(game)
    for way in WAYS:
        expect(snake.go(way, way).step(-way) == way, f"The snake reacts to the {WAYS[-way]} key.")


def scores(game: Game) -> None:
    """Eating a piece of food adds 10 to the score."""
    snake, first = Snake(game), game.number("Score")
    for meal in 1, 2, 3:
        expect_equal(snake.eat().game.number("Score"), first + 10 * meal, "the score after a meal")


def grows(game: Game) -> None:
    """Eating a piece of food adds one segment to the snake."""
    first = len((snake := Snake(game)).cells("green") - {0})
    gain = len(snake.eat(4).cells("green") - {snake.head}) - first  # The last may show a step late.
    expect(gain in (3, 4), f"Four pieces of food added {gain} segments.")


def new_food(game: Game) -> None:
    """When the food has been eaten, one new piece appears on a free cell."""
    cover = 0  # The more of the board the snake covers, the surer that misplaced food would show.
    for seed in (seed for seed in range(12) if cover < 1200):
        with suppress(NotFound):
            snake = Snake(game.fresh(seed))
            for _ in range(30):
                taken = snake.eat().cells("green") | {snake.head}
                expect_equal(len(snake.cells("red") - taken), 1, "the new food on free cells")
                cover += len(taken)
    require(cover >= 300, "The snake could not be steered to enough food.")


def walls(game: Game) -> None:
    """Hitting any of the four edges stops the snake, and Game Over appears."""
    for way in WAYS:
        Snake(game.fresh()).go(-1j if way == -1 else 1, way).crash(way, 100, "an edge")


def bites(game: Game) -> None:
    """Hitting its own body stops the snake, and Game Over appears."""
    snake = Snake(game).eat(3)
    for _ in range(8):
        side, back = snake.eat().way * 1j, -snake.way
        room = {snake.head + at for at in (side, side + back, back - side, back - 2 * side)}
        if len(snake.cells("green")) > 4 and room <= snake.free():
            return snake.go(side, back).crash(-side, 1, "its own body")
    review("The snake was never long enough, with room to turn.")


def restart(game: Game) -> None:
    """After Game Over, Restart begins a new game at once, with a score of 0."""
    require(game.until(Snake(game).eat(2).is_over, 20000), "It never ends.")
    game.script('click "OK"' if game.find('button "OK"') else "")  # Of a message box.
    snake = Snake(game, "Restart")
    expect_equal((game.number("Score"), len(snake.cells("green"))), (0, 2), "the score and body")
    expect(snake.step(), "After Restart, the snake does not move.")
