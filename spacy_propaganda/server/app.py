"""The routes, and what they refuse."""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from queue import Full
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse
from fastapi_offline import FastAPIOffline

from ..analysis import Record, Text
from ..analysis.records import check_length
from ..errors import InputError
from ..views.spans import render_spans
from ..views.templates import template
from .batching import Batcher
from .schemas import MAX_TEXTS, Document, Query, RecordModel

if TYPE_CHECKING:
    from spacy.language import Language

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# A browser draws a longer text's marks too slowly.
PAGE_CHARACTERS = 100_000

_PAGE_POLICY = (
    "default-src 'none'; connect-src 'self'; script-src 'self'; style-src 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": "Too many bytes, texts or characters"},
    422: {"description": "A malformed request; `detail` says why"},
    503: {"description": "The queue is full; try again after `Retry-After` seconds"},
}


def create_app(
    nlp: "Language",
    *,
    max_bytes: int = 1_000_000,
    queue_size: int = 64,
    allowed_hosts: Sequence[str] = LOOPBACK_NAMES,
) -> FastAPI:
    """Return the ASGI app. While it runs, nothing else may use `nlp`."""
    if min(max_bytes, queue_size) < 1:
        raise InputError("The request size and the queue size must be at least 1.")
    batcher = Batcher(nlp, queue_size)
    page = _render_page(nlp)
    script = template("server/page.js").render()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with batcher.running():
            yield

    app = FastAPIOffline(
        title="Propaganda techniques",
        version=nlp.meta["version"],
        lifespan=lifespan,
        max_body_size=max_bytes,
        exception_handlers={RequestValidationError: _explain},
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # by default a service on another host
        telemetry={"auto_configure": False},
    )
    # Otherwise any website could reach a local server, by pointing its own name at 127.0.0.1.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts)

    @app.post("/analyze", response_model=RecordModel | list[RecordModel], responses=_REFUSALS)  # type: ignore[valid-type]
    async def analyze(query: Query, request: Request) -> Response:
        """Return a record for `text`, or a list of them for `texts`. Offsets count code points."""
        records = await _run(batcher, query.sources(), nlp.max_length, request)
        return _json(records[0] if query.texts is None else records)

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        """Answer at once, however busy the model is. `waiting` counts the queued requests."""
        return {"status": "ok", "waiting": batcher.waiting}

    @app.post("/draw", include_in_schema=False)
    async def draw(document: Document, request: Request) -> Response:
        [record] = await _run(
            batcher, [document.source(document.text, 1)], PAGE_CHARACTERS, request
        )
        markup = await asyncio.to_thread(render_spans, record["text"], record["spans"])
        return _json({**record, "markup": markup})

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _PAGE_POLICY})

    @app.get("/page.js", include_in_schema=False)
    async def page_script() -> Response:
        return Response(script, media_type="text/javascript")

    return app


def _render_page(nlp: "Language") -> str:
    spancat: Any = nlp.get_pipe("propaganda_spancat")
    return template("server/page.html").render(
        title="Propaganda techniques",
        labels=sorted(spancat.labels),
        lowest=math.floor(round(100 * min(map(spancat.threshold_for, spancat.labels)), 6)) / 100,
    )


async def _run(
    batcher: Batcher, texts: list[Text], max_characters: int, request: Request
) -> list[Record]:
    if len(texts) > MAX_TEXTS:
        raise HTTPException(413, f"{len(texts):,} texts, but the limit is {MAX_TEXTS:,}.")
    try:
        for text in texts:
            check_length(text.text, f"text {ascii(text.id)}", max_characters)
        result = asyncio.wrap_future(batcher.submit(texts))
    except InputError as error:
        raise HTTPException(413, str(error)) from None
    except Full:
        raise HTTPException(503, "The server is busy. Try again.", {"Retry-After": "1"}) from None
    # The body has been read, so the next message says that the client has gone.
    gone = asyncio.ensure_future(request.receive())
    events: list[asyncio.Future[Any]] = [result, gone]
    try:
        await asyncio.wait(events, return_when=asyncio.FIRST_COMPLETED)
        if not result.done():
            raise HTTPException(408)
        return result.result()
    finally:
        gone.cancel()
        result.cancel()


async def _explain(request: Request, error: RequestValidationError) -> Response:
    """Say what is wrong in a line. The stock answer repeats the whole input."""
    if "json" not in request.headers.get("content-type", ""):
        return _json({"detail": 'Send JSON, with "Content-Type: application/json".'}, 422)
    problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
    return _json({"detail": "; ".join(problems)}, 422)


def _json(content: object, status: int = 200) -> Response:
    """In ASCII, which can spell a lone surrogate in an id or in `meta`."""
    return Response(json.dumps(content), status, media_type="application/json")
