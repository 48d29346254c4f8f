# Compiled because every grid that is shown passes through it.
cpdef complaint_about(clue, list digits)
