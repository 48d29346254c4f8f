"""From the model's clues to the kernel's propagators, for the solver and the reasoner alike."""
