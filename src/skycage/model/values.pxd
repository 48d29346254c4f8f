cpdef whole_number(value, str what)
cpdef tuple items(value, str what, length=*)
