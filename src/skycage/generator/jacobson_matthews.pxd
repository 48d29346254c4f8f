cimport cython
from skycage.kernel cimport bits


@cython.final
cdef class Walk:
    cdef int size
    cdef unsigned long long state
    cdef int[::1] cube

    @cython.locals(state=cython.ulonglong)
    cdef inline int below(self, int bound) noexcept
    cdef inline int one_along(self, int start, int stride, int skipped) noexcept
    cpdef int step(self, int count) except -1
    cdef inline void swap(self, int row, int column, int gained, int lost) noexcept
    @cython.locals(twin=Walk)
    cpdef Walk copy(self, seed)
