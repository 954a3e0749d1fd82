"""Load a real server with 20 clients, and write its table in docs/speed.md.

python benchmarks/server.py    # after `spacy project run convert`, on an idle machine
"""

import json
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit

from spacy_propaganda.evaluation.pages import fill_block, table

PAGE = Path("docs/speed.md")
CLIENTS = 20
WORDS = {"trf": 9_000, "sm": 50_000}  # in each row: about two seconds' work
ARTICLE_WORDS = range(200, 600)


class Load(NamedTuple):
    seconds: float
    failures: int
    health_seconds: list[float]


def send(url: str, requests: Sequence[list[str]]) -> Load:
    """Each client sends its next request when the last is answered."""

    def ask(connection: HTTPConnection, path: str, body: bytes | None = None) -> bool:
        try:
            headers = {"Content-Type": "application/json"}
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return bool(response.read()) and response.status == 200
        except (OSError, HTTPException):
            connection.close()
            return False

    def client(number: int) -> int:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=120)) as connection:
            return sum(not ask(connection, "/analyze", body) for body in bodies[number::CLIENTS])

    bodies = [json.dumps({"texts": texts}).encode() for texts in requests]
    health, failures = [], 0
    start = time.perf_counter()
    with (
        ThreadPoolExecutor(CLIENTS) as pool,
        closing(HTTPConnection(urlsplit(url).netloc, timeout=120)) as monitor,
    ):
        clients = [pool.submit(client, number) for number in range(CLIENTS)]
        while True:
            asked = time.perf_counter()
            failures += not ask(monitor, "/health")
            health.append(time.perf_counter() - asked)
            if not wait(clients, timeout=0.1).not_done:
                break
    return Load(time.perf_counter() - start, failures + sum(c.result() for c in clients), health)


def words_in(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def take(texts: Iterator[str], size: int, words: int, fewest: int) -> list[list[str]]:
    requests: list[list[str]] = []
    while words > 0 or len(requests) < fewest:
        requests.append(list(islice(texts, size)))
        words -= words_in(requests[-1])
    return requests


def measure(words_by_model: dict[str, int]) -> Iterator[list[object]]:
    # The clients' process imports this file, and has no use for spaCy.
    from speed import seconds, texts_of

    import spacy_propaganda
    from spacy_propaganda.server import serve

    articles = [text for text in texts_of("webis-train") if words_in([text]) in ARTICLE_WORDS]
    inputs = [("post", cycle(texts_of("memes-train"))), ("article", cycle(articles))]
    with ProcessPoolExecutor(1, get_context("spawn")) as clients:
        for name, words in words_by_model.items():
            nlp = spacy_propaganda.load(name)
            deque(nlp.pipe(articles[-2:]), 0)
            for kind, texts in inputs:
                for size in (1, 10):
                    requests = take(texts, size, words, CLIENTS)
                    sent = [text for request in requests for text in request]
                    with serve(nlp, port=0) as url:
                        load = clients.submit(send, url, requests).result()
                    # Second, so that any cache favours nlp.pipe.
                    piped = [text for [text] in take(iter(sent), 1, words, 1)]
                    base = words_in(piped) / seconds(lambda: deque(nlp.pipe(piped), 0))  # noqa: B023
                    rate = words_in(sent) / load.seconds
                    waits = load.health_seconds
                    yield [
                        f"`{name}`",
                        f"{size} {kind}{'s' * (size > 1)}",
                        f"{len(requests):,}",
                        load.failures,
                        f"{base:,.0f}",
                        f"{rate:,.0f} ({rate / base:.2f}×)",
                        f"{1000 * median(waits):.0f} / {1000 * max(waits):.0f}",
                    ]


def main(words_by_model: dict[str, int] = WORDS, page: Path = PAGE) -> None:
    header = ["model", "request", "requests", "failures", "`nlp.pipe`, words/s", "server, words/s"]
    content = table([*header, "health check, median / worst ms"], measure(words_by_model))
    print(content)
    fill_block(page, "server", content)


if __name__ == "__main__":
    main()
