"""Using the page's own api.js from a test or a benchmark, whichever host serves the page."""

import base64

API = "(await import(new URL('api.js', document.querySelector('script[type=module]').src)))"
_ASK = f"""async ([route, question]) => {{
  try {{
    const answer = await {API}.ask(route, question);
    if (!answer.blob) return answer;
    return {{ ...answer, blob: new Uint8Array(await answer.blob.arrayBuffer()).toBase64() }};
  }} catch ({{ message, status }}) {{
    return {{ error: message, status: status ?? null }};
  }}
}}"""


def wait_for_python(page):
    page.evaluate(f"async () => {API}.whenReady()")


def ask(page, route, **question):
    """The route's JSON, a file as `blob` and `warnings`, or a refusal as `error` and `status`."""
    answer = page.evaluate(_ASK, [route, question])
    return answer | {"blob": base64.b64decode(answer["blob"])} if "blob" in answer else answer
