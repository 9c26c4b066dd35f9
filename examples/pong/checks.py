"""The rules of handout.txt. The screen is 160 by 80 pixels, and is looked at every 50 ms."""
from typing import Iterator
from playgrade import WAYS, Game, Thing, expect, expect_equal, fail, require, review
COLOURS = "green", "red", "blue"


def start(game: Game) -> list[Thing]:
    for key in *WAYS, "boot":  # Waiting for a key is a fault, but only `serves` is about it.
        if game.until(lambda: all(map(game.find, COLOURS)) and game.moving("green", 50), 6000):
            return [game.one(f"largest {colour}") for colour in COLOURS]
        game.hold(key, 150)
    review("No green ball was seen to move between a red and a blue paddle.")


def scores(game: Game) -> list[int]:
    return game.numbers if game.until(lambda: len(game.numbers) == 2, 4000) else review("No score.")


def steering(game: Game) -> dict[str, str]:
    require(start(game)[2].x > 80, "The blue paddle is not at the right.")
    if len(keys := game.controls("largest blue")) == 1:  # It may be at the end of its run.
        game.hold(min(keys.values()), 150)
    return keys | game.controls("largest blue")


def rally(game: Game, to_hit: bool = True) -> Iterator[tuple[Thing, int, int, Thing, Thing]]:
    """Plays, and gives the ball, its last move across and down, and the red and blue paddles."""
    keys = steering(game)
    for ball, dx, dy in game.follow("green", 45000):
        require(ball.width < 16, "The ball is lost in its trail.")
        for red, blue in zip(game.find("largest red"), game.find("largest blue")):
            if abs(dx) < 25:  # Or it was served again.
                yield ball, dx, dy, red, blue
            aim = min(max(ball.middle[1] + 2 * dy if to_hit else 40 + 9 * (40 - ball.y), 12), 68)
            way = "down" if aim > blue.middle[1] + 3 else "up" if aim < blue.middle[1] - 3 else ""
            game.press(*[keys[way]] if way in keys else [])


def miss(game: Game) -> list[int]:
    """Lets the ball get to the right edge, clear of the paddle. Gives the scores before that."""
    before = None
    for ball, dx, _, _, blue in rally(game, to_hit=False):
        before = game.numbers if ball.x < 130 and len(game.numbers) == 2 else before
        if before and dx > 0 and ball.right + dx >= blue.x:
            game.release()  # The ball may yet clip the paddle, even from behind, so look ahead.
            gaps = (it.gap(blue) for it, _, _ in game.fork().follow("green", 400, every=20))
            if min(gaps, default=9) > 2 or game.fork("wait 400ms").numbers != before:
                return before
    review("The ball never came to the right edge clear of the paddle.")


def serve(game: Game, ms: int) -> Thing:
    balls = game.until(lambda: [ball for ball in game.moving("green", 50) if ball.x < 125], ms)
    return balls[0] if balls and 50 < balls[0].x < 105 else fail("No serve from the middle in 3 s.")


def layout(game: Game) -> None:
    """There is one green ball, a red paddle at the left and a blue paddle at the right."""
    expect((it := start(game))[1].x < 40 and it[2].x > 120, "The paddles are not at their sides.")


def zero(game: Game) -> None:
    """Both scores start at 0."""
    expect_equal(scores(game), [0, 0], "the first scores")


def serves(game: Game) -> None:
    """The ball is served from the middle within 3 s, and would cross the screen in 1 to 6 s."""
    start(game.fork())
    first, later = serve(game, 3200), game.fork("wait 400ms").find("green") or review("No ball.")
    way = max(max(ball.right - first.right, first.x - ball.x) for ball in later)
    expect(9 <= way <= 68, f"The ball goes {way} pixels across in 0.4 s.")


def no_trail(game: Game) -> None:
    """What moves leaves no trail."""
    for first, key in zip(start(game) * 12, WAYS * 9):
        game.hold(key, 400)
        areas = (sum(it.area for it in game.find(first.colour)) for _ in game.frames(100))
        expect(min(areas) < 1.5 * first.area, f"The {first.colour} one leaves a trail.")


def controls(game: Game) -> None:
    """Two directions move the paddle up and down while they are held, and else it stands still."""
    expect_equal(sorted(keys := steering(game)), ["down", "up"], "the ways that the paddle goes")
    for key in keys.values():
        brief, long = (game.fork(f"hold {key} {ms}ms\nwait {400 - ms}ms") for ms in (40, 400))
        expect(brief.find("blue") != long.find("blue"), f"Holding {key} does no more than a tap.")
    expect(not game.fork("wait 100ms").moving("largest blue", 300), "The paddle moves by itself.")


def on_screen(game: Game) -> None:
    """The player's paddle never leaves the screen, even in part."""
    height, keys = start(game)[2].height, steering(game).values()
    for key in keys if len(keys) == 2 else review("The paddle does not go both ways."):
        (run := game.fork()).press(key)
        cut = [all(it.height < height and (it.y == 0 or it.bottom == 80) for it in run.find("blue"))
               for _ in run.frames(4000) if run.find("red")]
        expect(sum(cut) < 8, f"Holding {key} takes the paddle off the screen.")


def computer(game: Game) -> None:
    """The computer moves its paddle after the ball."""
    seen = [(ball.middle[1], red.middle[1]) for ball, dx, _, red, _ in rally(game) if dx < 0]
    require(len({ball for ball, _ in seen}) > 10, "The ball hardly goes up or down.")
    pulls = [(ball - old) * (new - old) for (_, old), (ball, new) in zip(seen, seen[1:])]
    expect(3 * sum(pulls) > sum(abs(it) for it in pulls), "The red paddle ignores the ball.")


def walls(game: Game) -> None:
    """The ball travels at a slant, and bounces off the top and the bottom."""
    bounces, heading = set(), 0
    for ball, _, dy, _, _ in rally(game):
        if 40 < ball.x < 115 and dy and (ball.y + dy <= 0 or ball.bottom + dy >= 80):
            later = (it for ms in (250, 450, 650) for it in game.fork(f"wait {ms}ms").find("green"))
            expect(any(abs(it.y - ball.y) < 50 for it in later), "The ball leaves the screen.")
        if dy * heading < 0 and 20 < ball.x < 135 and (ball.y - 40) * dy < 0:
            bounces.add(dy > 0)
        heading = dy or heading
    expect(heading, "The ball never travels at a slant.")
    require(len(bounces) == 2, "The ball was not seen to bounce off both edges.")


def returns(game: Game) -> None:
    """The ball bounces off both paddles."""
    returned, heading, met, was_level = set[str](), 0, "", False
    for ball, dx, _, red, blue in rally(game):
        paddle, gap = (red, ball.x - red.right) if ball.x < 80 else (blue, blue.x - ball.right)
        if dx * heading < 0 and gap < 25:
            returned, met = returned | {paddle.colour}, ""
        expect(not met or gap < 50, f"The ball goes through the {met} paddle.")
        is_level = paddle.y < ball.y and ball.bottom < paddle.bottom
        met = paddle.colour if was_level and is_level and gap < 0 and dx * heading > 0 else met
        heading, was_level = dx or heading, is_level and gap >= 0
    require(len(returned) == 2, "The ball was not seen to meet both paddles.")


def point(game: Game) -> None:
    """When the ball gets past the player's paddle, the computer gets one point."""
    left, right = miss(game)
    game.until(lambda: scores(game) != [left, right], 3500, every=300)
    expect_equal(scores(game), [left + 1, right], "the scores after the player missed")


def serves_again(game: Game) -> None:
    """After a point the ball is served from the middle again within three seconds."""
    for _ in range(4):  # A side's fifth point may end the game.
        if max(scores(game)) < 4 and max(miss(game)) < 4:
            serve(game, 3600)
