playgrade_program_assignment(geometry starter/Game.cs)
playgrade_embed(grading_geometry geometry_words reader/words.toml)
