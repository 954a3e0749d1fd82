import pytest

from spacy_propaganda.analysis.english import is_english


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Die, traitors!",
        "¯\\_(ツ)_/¯ 😀😀😀",
        "ya ur da best bro lol im gonna die ha ha no cap",
        "MEDIA LIES EXPOSED: WAR HERO MAN DENIES SECRET PLAN, SON SAYS",
        "𝐖𝐚𝐤𝐞 𝐮𝐩 𝐀𝐦𝐞𝐫𝐢𝐜𝐚",
        "Los Angeles, Las Vegas, El Paso, Des Moines: tour dates announced",
        "He shouted “que se vayan todos los corruptos” at the rally, and they cheered for him.",
    ],
)
def test_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "El gobierno anunció que los nuevos impuestos entrarán en vigor el próximo año.",
        "DIE REGIERUNG HAT BESCHLOSSEN, DASS DIE STEUERN IM NÄCHSTEN JAHR STEIGEN",
        "Le gouvernement a annoncé que les impôts vont augmenter dans un an. " * 500,
        "Правительство лжёт https://example.org/a-long-link-in-latin-letters",
        "政府宣布明年将提高税收",
    ],
    ids=range(5),
)
def test_plainly_not_english(text):
    assert not is_english(text)
