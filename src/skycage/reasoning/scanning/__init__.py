"""The compiled part of the reasoner: the working grid, and fast scans for open deductions.

Generating a puzzle grades hundreds of drafts, and each draft that gets stuck runs every scanner
here. That is the only reason for this package. A scanner says where a technique applies and what
it concludes; the technique's class in `techniques` gathers the evidence and words it.

As in the kernel, a cell is `row * size + column`, a digit is its rank from 0, and a set of digits
is a bit mask. These modules have C's arithmetic and unchecked indexing when they are compiled.
"""
