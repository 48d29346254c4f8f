"""What other programs save and share. Most of it has the player's entries and pencil marks."""
