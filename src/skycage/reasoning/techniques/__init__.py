"""The techniques. Each is a subclass of `Finding`, with its evidence and its sentence."""
