"""A JSON API and a page to try it."""

from ..extras import require

require("fastapi_offline", "serve")
require("uvicorn", "serve")

from .app import create_app  # noqa: E402
from .running import serve  # noqa: E402

__all__ = ["create_app", "serve"]
