"""From the model's clues to the kernel's rules, for the solver and the reasoner alike."""
