"""Checks that need a loop or a bot. playgrade.py, beside this file, lists all that a Game does."""

from playgrade import Game, expect


def keeps_running(game: Game) -> None:
    """Left alone for five seconds, the game neither ends nor crashes."""
    for ms in game.frames(5000, every=500):
        expect(not game.ended, f"The game ended by itself after {ms} ms.")
