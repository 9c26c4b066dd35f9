"""The rules of handout.txt. Cell(0, 0) is where the head is first seen."""
from contextlib import suppress
from playgrade import (WAYS, Cell, Game, Grid, NotFound, expect, expect_equal, require, review,
                       route, turned)


class Snake:
    def __init__(self, game: Game, button: str = "Start") -> None:
        game.release()
        game.click(button)
        head = game.one("yellow")
        gaps = [abs(complex(*it.middle) - complex(*head.middle)) for it in game.find("green")]
        self.grid = Grid(head, min([gap for gap in gaps if gap > 3] or review("No body is shown.")))
        self.game, self.head, self.way, self.speck = game, Cell(0, 0), "", head.area / 6
        self.known = {Cell(-4, -4), Cell(4, 4)}  # Cells that are surely on the board.
        self.help = game.lines_with("over")  # Such as "Hit a wall, and it is Game Over".

    def is_over(self) -> bool:
        return self.game.shows("Game Over") and bool(self.game.lines_with("over") - self.help)

    def cells(self, colour: str) -> set[Cell]:  # A speck, such as an eye or a leaf, fills none.
        return self.grid.cells(it for it in self.game.find(colour) if it.area > self.speck)

    def food(self) -> set[Cell]:
        return self.cells("red") or review("No food is shown.")

    def free(self) -> set[Cell]:
        columns, rows = (range(min(each), max(each) + 1) for each in zip(*self.known))
        return {Cell(column, row) for column in columns for row in rows} - self.cells("green")

    def step(self, *keys: str) -> str:  # Gives the way of the head's next move, if it has one.
        self.game.press(*keys)
        self.game.until(lambda: self.cells("yellow") != {self.head}, 1500)
        old, self.head = self.head, min(self.cells("yellow"), default=self.head)
        self.way = old.way_to(self.head)
        return self.way

    def go(self, *ways: str) -> "Snake":
        return self if all(self.step(way) == way for way in ways) else review("Steering failed.")

    def eat(self, meals: int = 1) -> "Snake":
        for _ in range(meals):
            self.known.add(food := min(self.food()))
            while self.head != food:
                self.go((route(self.head, food, self.free()) or review("It is shut in."))[0])
        return self

    def crash(self, way: str, steps: int, into: str) -> None:
        boards = [it for it in self.game.find()
                  if it.area > 290 * self.grid.pitch ** 2 and it.gap(self.grid.origin) < 0]
        goes_on = all(self.step(way) and all(it.gap(self.game.one("yellow")) < 0 for it in boards)
                      for _ in range(steps))
        self.game.press(way if goes_on else turned(way))  # One just off the board would still turn.
        self.game.wait(250 if goes_on else 600)
        expect(self.is_over(), f"The snake hit {into}, and there is no Game Over.")
        expect(not self.game.moving("yellow", 1000), f"The snake goes on after it hit {into}.")


def opening(game: Game) -> None:
    """After Start the score is 0, there is one food, and a snake of three cells heads right."""
    expect_equal(len((snake := Snake(game)).food()), 1, "the number of pieces of food")
    expect_equal(game.number("Score"), 0, "the score")
    expect_equal(len(snake.cells("green") | {snake.head}), 3, "the snake's length")
    expect_equal(snake.step() or "nowhere", "right", "the snake's heading")


def waits(game: Game) -> None:
    """Nothing moves until Start is clicked."""
    expect(not game.fork("wait 100ms").moving("yellow", 1500), "The snake moves before Start.")
    require(Snake(game).step(), "The snake does not move after Start either.")


def speed(game: Game) -> None:
    """At the start the snake moves one cell every 150 to 250 ms."""
    times = [game.ms for snake in [Snake(game)] * 6 if snake.step() or review("The snake stops.")]
    expect(140 <= (ms := (times[5] - times[0]) // 5) <= 260, f"A step takes {ms} ms.")


def steers(game: Game) -> None:
    """Each of the four arrow keys turns the snake that way."""
    require((snake := Snake(game)).step() == "right", "The snake does not set off to the right.")
    for way in "up", "up", "left", "left", "down", "down", "right":
        expect_equal(snake.step(way) or "nowhere", way, "the way after that key")


def no_reverse(game: Game) -> None:
    """The key for the way that the snake has just come from does nothing."""
    snake = Snake(game)
    for way, back in zip(WAYS, WAYS[2:] + WAYS):
        expect(snake.go(way, way).step(back) == way, f"The snake reacts to the {back} key.")


def scores(game: Game) -> None:
    """Eating a piece of food adds 10 to the score."""
    snake, first = Snake(game), game.number("Score")
    for meal in 1, 2, 3:
        expect_equal(snake.eat().game.number("Score"), first + 10 * meal, "the score after a meal")


def grows(game: Game) -> None:
    """Eating a piece of food adds one segment to the snake."""
    first = len((snake := Snake(game)).cells("green") - {snake.head})
    gain = len(snake.eat(4).cells("green") - {snake.head}) - first  # The last may show a step late.
    expect(gain in (3, 4), f"Four pieces of food added {gain} segments.")


def new_food(game: Game) -> None:
    """When the food has been eaten, one new piece appears on a free cell."""
    cover = 0  # The more of the board the snake covers, the surer that misplaced food would show.
    for seed in (seed for seed in range(12) if cover < 2000):
        with suppress(NotFound):
            for snake in [Snake(game.fresh(seed))] * 40:
                cover += len(taken := snake.eat().cells("green") | {snake.head})
                expect_equal(len(snake.cells("red") - taken), 1, "the new food on free cells")
    require(cover >= 300, "The snake could not be steered to enough food.")


def walls(game: Game) -> None:
    """Hitting any of the four edges stops the snake, and Game Over appears."""
    for way in WAYS:
        Snake(game.fresh()).go("up" if way == "left" else "right", way).crash(way, 100, "an edge")


def bites(game: Game) -> None:
    """Hitting its own body stops the snake, and Game Over appears."""
    for snake in [Snake(game).eat(3)] * 8:
        side, back, across = turned(snake.eat().way), turned(snake.way, 2), turned(snake.way, 3)
        room = {snake.head.after(*[side, back, across, across, across][:n]) for n in (1, 2, 4, 5)}
        if len(snake.cells("green")) > 4 and room <= snake.free():
            return snake.go(side, back).crash(across, 1, "its own body")
    review("The snake was never long enough, with room to turn.")


def restart(game: Game) -> None:
    """After Game Over, Restart begins a new game at once, with a score of 0."""
    (old := Snake(game).eat(2)).step("up")
    old.step("left")  # A game that keeps this heading runs into its new body.
    require(game.until(old.is_over, 20000), "It never ends.")
    game.script('click "OK"' if game.find('button "OK"') else "")  # Of a message box.
    expect_equal(len((snake := Snake(game, "Restart")).cells("green")), 2, "the length of the body")
    expect_equal(game.number("Score"), 0, "the score after Restart")
    expect(snake.step(), "After Restart, the snake does not move.")
    expect(snake.eat().game.number("Score") not in (30, 40), "The next meal adds to the old score.")
