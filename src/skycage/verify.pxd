# Compiled because every grid that is shown passes through it.
cdef _complaint(clue, list digits)
