cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.network cimport Network
from skycage.kernel.search cimport Search
from skycage.kernel.skylines cimport Skylines
from skycage.kernel.totals cimport Totals


@cython.final
cdef class Engine:
    cdef int size
    cdef readonly tuple digits
    cdef readonly dict bit_of
    cdef dict listed
    cdef object rules
    cdef readonly list sources
    cdef readonly Board board
    cdef readonly Network network
    cdef readonly Search search
    cdef readonly Totals totals
    cdef readonly Skylines skylines
    cdef readonly bint possible

    cdef int limit(self, int row, int column, int mask) except -1
    @cython.locals(row=int, column=int)
    cdef int add_cells(self, tuple cells) except -1
    @cython.locals(cells=tuple)
    cdef int add_cage(self, cage) except -1
    @cython.locals(entry=tuple)
    cdef int add_arithmetic(self, str op, target, tuple cells, bint cached) except -1
    @cython.locals(entry=tuple)
    cdef int add_line(self, int line, near, far) except -1
