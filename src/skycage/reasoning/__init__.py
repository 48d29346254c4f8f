"""Solving as a person does: by named techniques, and without ever seeing a solution.

`ladder` lists the techniques. `reasoner` always takes the cheapest step, which is what grades
measure. `planner` looks for the way to the next digit that is least work to read, which is what
hints and explanations show. docs/architecture.md has the glossary and a worked example.
"""
