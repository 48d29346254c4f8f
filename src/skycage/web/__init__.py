"""The local web page: static files, and JSON routes over the public API."""
