cpdef whole_number(value, str what)
cpdef tuple as_tuple(value, str what, length=*)
cpdef tuple as_cells(cells)
