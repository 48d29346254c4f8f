"""Text files with a fixed layout, from programming contests and collections of puzzles."""
