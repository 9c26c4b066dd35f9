def ends(game):
    """It ends when 0 is typed."""
    game.enter("0")
