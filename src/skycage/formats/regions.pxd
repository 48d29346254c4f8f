# Compiled because every puzzle in a file of Keen ids passes through it.
cimport cython


@cython.locals(
    earlier=int[::1], region_of=int[::1], found=list, cells=list,
    cell=int, edge=int, per_direction=int, line=int, step=int, one=int, other=int,
)
cpdef list regions_within(int size, int[::1] is_wall)
