import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from spacy_propaganda.analysis import Record, analyze
from spacy_propaganda.cli import main
from spacy_propaganda.server import serve

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client(scripted):
    with (
        serve(scripted, port=0, max_bytes=200_000, queue_size=3) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=20) as client,
    ):
        yield client


@pytest.fixture
def post(client):
    return lambda **body: client.post("/analyze", content=json.dumps(body), headers=JSON)


@pytest.fixture
def held(scripted, post):
    """The model, stuck in a first request, and a way to send more in the background."""
    model = scripted.get_pipe("propaganda_spancat")
    model.batches.clear()
    model.busy.clear()
    model.may_go.clear()
    with ThreadPoolExecutor(4) as pool:
        pool.submit(post, text="first")
        assert model.busy.wait(10)
        yield model, lambda text: pool.submit(post, text=text)
        model.may_go.set()


def wait_for_queue(client, length):
    deadline = time.monotonic() + 10
    while client.get("/health").json() != {"status": "ok", "waiting": length}:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def connect(client):
    return closing(HTTPConnection("127.0.0.1", client.base_url.port, timeout=10))


def test_twenty_clients_get_the_records_that_python_gives(tiny, sample_texts):
    texts = sample_texts[:20]
    expected = list(analyze(texts, tiny))
    with (
        serve(tiny, port=0) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=30) as client,
        ThreadPoolExecutor(20) as pool,
    ):
        assert url.startswith("http://127.0.0.1:")
        bodies = ({"text": text, "id": number} for number, text in enumerate(texts, start=1))
        records = list(pool.map(lambda body: client.post("/analyze", json=body).json(), bodies))
        assert "Loaded Language" in client.get("/").text
    for record in (*records, *expected):
        for span in record["spans"]:
            del span["score"]  # float32 sums depend on the batch
    assert records == [r | {"credibility": pytest.approx(r["credibility"], 1e-3)} for r in expected]


def test_one_text_or_many(post):
    span = {"start": 2, "end": 8, "label": "Name calling/Labeling", "score": 0.9, "text": "vermin"}
    assert post(text="😀 vermin").json()["spans"] == [span]
    records = post(texts=["", {"id": "007", "text": "b", "meta": {"k": [1]}}, {"text": "c"}]).json()
    assert [(r["id"], r["text"], r["meta"]) for r in records] == [
        ("1", "", {}),
        ("007", "b", {"k": [1]}),
        ("3", "c", {}),
    ]
    assert post(texts=[]).json() == []


def test_lone_surrogates(post):
    record = post(text="\ud83d vermin", id="\ud83d", meta={"k": "\udc00"}).json()
    assert (record["text"], record["spans"][0]["start"]) == ("\ufffd vermin", 2)
    assert (record["id"], record["meta"]) == ("\ud83d", {"k": "\udc00"})
    assert post(texts=["\ud83d"]).json()[0]["text"] == "\ufffd"
    assert post(**{"\ud83d": "\ud83d"}).status_code == 422


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, 'either "text" or "texts"'),
        ({"text": "a", "texts": []}, 'either "text" or "texts"'),
        ({"texts": ["a"], "id": "x"}, "inside each"),
        ({"text": 3}, "text: Input should be a valid string"),
        ({"txt": "a"}, "txt: Extra inputs"),
        ({"text": "a", "meta": {"k": float("nan")}}, "not JSON compliant"),
    ],
)
def test_bad_requests_are_explained(post, body, message):
    response = post(**body)
    assert response.status_code == 422
    assert message in response.json()["detail"]


def test_a_form_is_not_taken_for_json(client):
    response = client.post("/analyze", content='{"text": "a"}')
    assert "Content-Type: application/json" in response.json()["detail"]


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused_before_it_ends(client, chunked):
    size = {"Transfer-Encoding": "chunked"} if chunked else {"Content-Length": "1000000000"}
    with connect(client) as connection:
        connection.request("POST", "/analyze", headers=JSON | size)
        if chunked:
            connection.send(b"%x\r\n%s\r\n" % (200_001, b" " * 200_001))
        assert connection.getresponse().status == 413


def test_too_many_texts_and_too_long_a_page(client, post):
    assert post(texts=[""] * 1001).status_code == 413
    assert client.post("/draw", json={"text": "a" * 100_001}).status_code == 413


def test_only_local_names_are_served(client):
    hosts = "localhost:80", "[::1]:80", "other.example"
    assert [client.get("/", headers={"Host": h}).status_code for h in hosts] == [200, 200, 400]


def test_waiting_requests_share_a_batch_and_the_overflow_is_refused(client, post, held):
    model, send = held
    queued = list(map(send, "abc"))
    wait_for_queue(client, 3)
    refused = post(text="d")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    model.may_go.set()
    assert [reply.result().json()["text"] for reply in queued] == ["a", "b", "c"]
    assert list(map(sorted, model.batches)) == [["first"], ["a", "b", "c"]]


def test_a_failure_stays_with_its_own_request(client, held):
    model, send = held
    queued = send("crash"), send("fine")
    wait_for_queue(client, 2)
    model.may_go.set()
    assert [reply.result().status_code for reply in queued] == [500, 200]


def test_a_request_whose_client_has_gone_is_skipped(client, held):
    model, send = held
    with connect(client) as connection:
        connection.request("POST", "/analyze", '{"text": "gone"}', JSON)
        wait_for_queue(client, 1)
    stays = send("stays")
    wait_for_queue(client, 2)
    model.may_go.set()
    assert stays.result().status_code == 200
    assert model.batches == [["first"], ["stays"]]


def test_openapi_describes_the_record(client):
    schema = client.get("/openapi.json").json()
    assert list(schema["paths"]) == ["/analyze", "/health"]
    assert set(schema["components"]["schemas"]["Record"]["required"]) == Record.__required_keys__


def test_the_command_explains_bad_settings(client, scripted, monkeypatch, capsys):
    monkeypatch.setattr("spacy_propaganda.load", lambda *_, **__: scripted)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for options, message in (
        (["--port", str(client.base_url.port)], "Change --port"),
        (["--port", "70000"], "0 to 65535"),
        (["--port", "0", "--queue-size", "0"], "at least 1"),
    ):
        assert main(["serve", *options]) == 1
        assert message in capsys.readouterr().err
