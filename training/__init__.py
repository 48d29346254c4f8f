"""Training the picture reader on pictures that are drawn here. See README.md."""
