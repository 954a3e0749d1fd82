"""The app on a port."""

import gc
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from threading import Thread
from typing import TYPE_CHECKING

import uvicorn

from ..analysis import analyze
from ..errors import InputError
from .app import LOOPBACK_NAMES, create_app

if TYPE_CHECKING:
    from spacy.language import Language


@contextmanager
def serve(
    nlp: "Language", *, host: str = "127.0.0.1", port: int = 8000, **limits: int
) -> Iterator[str]:
    """Serve in the background, and yield the URL. Port 0 picks a free one.

    `limits` are `max_bytes` and `queue_size`, as for `create_app`.
    """
    with _listen(host, port) as listener:
        address, port, *_ = listener.getsockname()
        name = f"[{address}]" if ":" in address else address
        hosts = (*LOOPBACK_NAMES, name, host) if ip_address(address).is_loopback else ("*",)
        app = create_app(nlp, allowed_hosts=hosts, **limits)
        list(analyze("The first text pays for the model's start.", nlp))
        gc.freeze()  # or each full collection walks the loaded libraries, and stalls every client
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=10)
        )
        thread = Thread(target=server.run, args=([listener],), name="server", daemon=True)
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise RuntimeError("The server did not start.")
                time.sleep(0.01)
            yield f"http://{name}:{port}"
        finally:
            server.should_exit = True
            thread.join()
            gc.unfreeze()


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # to a socket that means every interface
        raise InputError("The host is empty. Give an address, such as 127.0.0.1.")
    if not 0 <= port <= 65535:
        raise InputError(f"The port must be from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(f"Cannot listen: {error.strerror}. Change --port or --host.") from None
    # asyncio sets this only on sockets of its own; without it each answer can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
