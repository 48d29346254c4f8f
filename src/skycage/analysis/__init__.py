"""What a player or a setter asks about a puzzle, answered with the solver and the reasoner."""
