playgrade_program_assignment(wheel starter/Game.cs)
playgrade_embed(grading_wheel wheel_words words.toml)
