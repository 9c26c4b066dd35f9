playgrade_program_assignment(bomberman starter/Game.cs)
playgrade_embed(grading_bomberman bomberman_words words.toml)
