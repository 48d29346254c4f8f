"""Reading puzzles from photos, screenshots and PDF pages. docs/pictures.md describes the method.

| Stage | Modules |
|---|---|
| a file to pixels | `files`, `decoding` |
| pixels to grids | `finding`, with `regions`, `perspective`, `lattice` and `tiles` |
| each way to see a grid | `attempts`, `extents` |
| a grid to likelihoods | `contents`, with the networks in `layout` and `text` |
| likelihoods to a puzzle | `calcudoku` with `cages`, `towers` with `inks`; `digits`, `choosing` |

`reader.read_pixels` runs all but the first stage, and needs NumPy alone.
"""
