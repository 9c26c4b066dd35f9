playgrade_program_assignment(typing starter/Game.cs)
playgrade_embed(grading_typing typing_words words.toml)
