# Compiled because every grid that is shown passes through it.
cpdef complaint_about(clue, list digits)
cdef bint _makes(str op, target, list digits) except -1
cdef list _each_and_rest(list digits)
