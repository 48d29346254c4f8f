"""Solving as a person does, by named techniques. Nothing here ever sees a solution."""
