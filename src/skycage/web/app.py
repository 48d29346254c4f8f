"""The ASGI application: HTTP in, a route's answer or a JSON error out."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from skycage.errors import ExhaustedError, SkycageError
from skycage.web.api_request import ApiRequest
from skycage.web.guard import Guard
from skycage.web.routes import ROUTES, File
from skycage.web.workers import Workers

# Room for the longest text of a puzzle, with its quotes escaped.
MAX_BODY = 2_000_000


def application(local_only: bool = True) -> ASGIApp:
    workers = Workers()

    async def answer(request: Request) -> Response:
        if not (route := ROUTES.get(request.path_params["name"])):
            raise HTTPException(404, f"there is no such route; use one of {', '.join(ROUTES)}")
        api_request = ApiRequest(await _body(request), route.keys, route.seconds)
        work = workers.run(lambda: _response(route.answer(api_request)), api_request.seconds)
        return await _while_connected(request, work)

    # Some Windows registries call .js plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    routes = [
        Mount("/api", routes=[Route("/{name}", answer, methods=["POST"])]),
        Mount("/", page),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((SkycageError, HTTPException, Exception), _refusal)
    return Guard(Starlette(routes=routes, exception_handlers=handlers), local_only)


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > MAX_BODY:
                raise HTTPException(413, f"a request may have at most {MAX_BODY:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


async def _while_connected(request: Request, work: Awaitable[Response]) -> Response:
    """The work's response. If the client goes away first, the work is cancelled."""
    working = asyncio.ensure_future(work)
    # The body has been read, so the only message still to come is the disconnection.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(400, "the client has gone")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _response(answer: dict[str, Any] | File, status: int = 200) -> Response:
    if isinstance(answer, File):
        return Response(answer.content, media_type=answer.media_type)
    # Unlike JSONResponse this escapes to ASCII, so a lone surrogate in a title does no harm.
    text = json.dumps(answer, separators=(",", ":"))
    return Response(text, status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    """Any error as JSON, with a fitting HTTP status."""
    if isinstance(error, HTTPException):
        return _response({"error": error.detail}, error.status_code)
    if isinstance(error, SkycageError):
        return _response({"error": str(error)}, 504 if isinstance(error, ExhaustedError) else 400)
    return _response({"error": "skycage has a bug; the server's terminal has the details"}, 500)
