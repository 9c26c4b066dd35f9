"""The nine rules of Wheel of Fortune, on the fields that its page in the docs lists."""

import random
from typing import Callable, Iterator

from playgrade import Game, expect, expect_equal, require, review

PAYOUTS = {"red": 1000, "blue": 100, "green": 10, "grey": -500}
ANSWER_MS = 2000  # For a click to act, or a payout to show.
RUN_ON_MS = 30000


def money(game: Game) -> int:
    return int(game.field("money"))


def colour(game: Game) -> str:
    return str(game.field("colour")).lower().replace("gray", "grey")


def is_turning(game: Game) -> bool:
    return game.field("phase") in ("spinning", "slowing")


def is_over(game: Game) -> bool:
    return bool(game.field("status") == "lost" or game.field("phase") == "game_over")


def is_ruined(game: Game) -> bool:
    """Some games let a player with $0 spin once more."""
    return is_over(game) or money(game) < 0 or (money(game) == 0 and not set_going(game.fork()))


def set_going(game: Game) -> bool:
    game.click("spin")
    return bool(game.until(lambda: is_turning(game), ANSWER_MS, every=500))


def halt(game: Game, presses: int = 1) -> bool:
    """Stop is timed at random, as some wheels have no other chance in them."""
    game.wait(random.randint(1000, 4000))
    game.until(lambda: game.one('button "stop"').get("enabled") is not False, RUN_ON_MS, every=500)
    for _ in range(presses):
        game.click("stop")
    has_rested = game.until(lambda: not is_turning(game), RUN_ON_MS, every=500)
    game.wait(ANSWER_MS)
    return bool(has_rested)


def play(game: Game, presses: int = 1) -> int:
    """Spins once, and gives what that paid."""
    before = money(game)
    if not (set_going(game) and halt(game, presses)):
        review("The wheel did not turn and come to rest.")
    return money(game) - before


def games(game: Game, spins: int) -> Iterator[Game]:
    """For each spin, a game that has money left."""
    for seed in range(1, spins + 1):
        if is_over(game) or money(game) <= 0:
            game = game.fresh(seed)
        yield game


def lose(game: Game, is_done: Callable[[Game], bool]) -> Game:
    """Keeps each spin that costs money, and takes back the others to time them differently."""
    for seed in range(1, 300):
        run, misses = game.fresh(seed), 0
        while misses < 3:
            trial = run.fork()
            if play(trial) >= 0:
                misses += 1
            elif is_done(run := trial):
                return run
    review("No game was played until all the money was lost.")


def start_money(game: Game) -> None:
    """The player starts with $1000."""
    expect_equal(money(game), 1000, "the money at the start")


def spin(game: Game) -> None:
    """A button sets the wheel turning."""
    expect(set_going(game), "Spin was pressed, and the wheel did not turn.")


def stop(game: Game) -> None:
    """Another button brings the wheel to rest."""
    set_going(game)
    expect(halt(game), "The wheel still turns 30 s after Stop was pressed.")


def colours(game: Game) -> None:
    """The wheel has red, blue, green and grey, and may have more colours."""
    if game.has_field("colours"):  # A window shows them all at once.
        missing = set(PAYOUTS) - set(game.field("colours").split(", "))
        return expect(not missing, f"The wheel has no {' and no '.join(sorted(missing))}.")
    seen = set()
    # A sector of 9 degrees is missed so often less than once in 20,000 gradings.
    for run in games(game, 446):
        set_going(run)
        halt(run)
        seen.add(colour(run))
        if seen >= set(PAYOUTS):
            return
    expect(len(seen) >= 4, f"In 446 spins the pointer was only on {', '.join(sorted(seen))}.")
    review("The wheel has four colours, and one may just have another name.")


def payouts(game: Game) -> None:
    """A spin pays for the colour under the pointer: red 1000, blue 100, green 10, grey -500."""
    unpaid = set(PAYOUTS)
    for run in games(game, 100):
        paid = play(run)
        due = PAYOUTS.get(colour(run), paid)
        if money(run) != 0 or paid <= due:  # A debt may show as $0.
            expect_equal(paid, due, f"the payout for {colour(run)}")
            unpaid.discard(colour(run))
        if not unpaid:
            return
    review(f"No spin was seen to pay for {' or '.join(sorted(unpaid))}.")


def pays_once(game: Game) -> None:
    """A spin pays once, however often Stop is pressed."""
    for run in games(game, 4):
        timing = random.getstate()
        once = play(run.fork())
        random.setstate(timing)
        twice, after = play(run, presses=2), money(run)
        expect(once == 0 or twice != 2 * once, f"With two Stops a spin paid {twice}, not {once}.")
        halt(run)
        expect_equal(money(run), after, "the money after Stop on a wheel at rest")


def game_over(game: Game) -> None:
    """The game says Game Over when the money is $0 or less, and not before."""
    run = lose(game, lambda run: is_over(run) or money(run) <= 0)
    expect(money(run) <= 0, f"The game is over while the player still has ${money(run)}.")
    expect(is_over(run), f"The player has ${money(run)}, but the game is not over.")
    if run.has_field("message") and not run.shows("game over"):
        review("The game is over, but does not say Game Over.")


def no_more_spins(game: Game) -> None:
    """The wheel cannot be spun once all the money is lost."""
    run = lose(game, is_ruined)
    if run.find('button "spin"'):
        expect(not set_going(run), "All the money is lost, but Spin still turns the wheel.")


def restart(game: Game) -> None:
    """Once all the money is lost, a button begins a new game."""
    purse, run = money(game), lose(game, is_ruined)
    # A dialog's OK may be in the way, and "other" is a button whose words are not known.
    names = "ok", "restart", "other"
    require(any(run.find(f'button "{name}"') for name in names), "No button to restart is seen.")
    for name in names:
        if is_ruined(run) and run.find(f'button "{name}"'):
            run.click(name)
            run.wait(ANSWER_MS)
    expect(not is_over(run), "After Restart, the game is still over.")
    expect(money(run) in (purse, 1000), f"After Restart, the player has ${money(run)}.")
    expect(set_going(run), "After Restart, Spin does not turn the wheel.")
