# Compiled because a batch builds cages by the hundred thousand.
cdef int _check_operator(op, int cell_count) except -1
cdef int _fill(cage, op, target, tuple cells) except -1
