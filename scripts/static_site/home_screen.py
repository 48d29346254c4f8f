"""The web app manifest and its icons, which let a phone add the page to its home screen."""

import base64
import json
import re

from static_site.tools import run_node

MANIFEST = "manifest.json"
ICON_PIXELS = (192, 512)
APPLE_ICON = "icon-180.png"


def colour_of(icon: str) -> str:
    """The icon's background, which is its first fill."""
    return re.findall(r'fill="(#\w+)"', icon)[0]


def icons(icon: str) -> dict[str, bytes]:
    # Phones cut an icon to a shape of their own, so those icons have a margin to lose.
    padded = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
        f'<rect width="10" height="10" fill="{colour_of(icon)}"/>'
        f'<svg x="1" y="1" width="8" height="8">{icon}</svg></svg>'
    )
    plain = {f"icon-{pixels}.png": _png(icon, pixels) for pixels in ICON_PIXELS}
    return plain | {"icon-maskable.png": _png(padded, 512), APPLE_ICON: _png(padded, 180)}


def _png(svg: str, pixels: int) -> bytes:
    return base64.b64decode(run_node("draw-icon.mjs", "@resvg/resvg-wasm", svg, str(pixels)))


def manifest(icon: str) -> bytes:
    listed = [{"src": f"icon-{n}.png", "sizes": f"{n}x{n}"} for n in ICON_PIXELS]
    listed.append({"src": "icon-maskable.png", "sizes": "512x512", "purpose": "maskable"})
    fields = {
        "name": "skycage",
        "short_name": "skycage",
        "description": "Play, make and print Calcudoku and Towers puzzles, with hints.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": colour_of(icon),
        "theme_color": colour_of(icon),
        "icons": [{**each, "type": "image/png"} for each in listed],
    }
    return json.dumps(fields, indent=2).encode()
