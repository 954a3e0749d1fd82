import pytest


@pytest.fixture
def record():
    def make(text, *spans, key="a", credibility=0.25):
        return {
            "id": key,
            "text": text,
            "spans": [
                {"start": start, "end": end, "label": label, "score": 0.9, "text": text[start:end]}
                for start, end, label in spans
            ],
            "credibility": credibility,
            "meta": {},
        }

    return make
