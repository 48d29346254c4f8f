"""What the page may load: its own files, and nothing from another origin.

`scripts/build-site` reads this file with no skycage installed, so it imports nothing.
"""

# A `blob:` is data that the page itself made or that its user chose, such as a picture.
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
