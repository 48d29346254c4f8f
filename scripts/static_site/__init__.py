"""The static build of the page. docs/static-site.md describes the result.

`command` runs the steps in order: `packs` gathers the Python, with `compiling` for the Cython
modules; `layout` adds the page; `publishing` writes the files. `tools` fetches all that they use.
The folder `page` holds the scripts that are shipped, and `node` those that run during the build.
`types` serves only the checking of their types.
"""
