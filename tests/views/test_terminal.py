import re

from spacy_propaganda.views.terminal import render


def rows(record, width=40):
    return [row.rstrip() for row in render(record, width=width, colored=False).split("\n")]


def test_overlaps_follow_the_text_over_line_ends(record):
    text = "These vile liars rob us all, every single day.\r\n\r\nSad"
    assert rows(record(text, (6, 10, "Slogans"), (0, 46, "Smears"), (29, 34, "Doubt"))) == [
        "a: 3 spans, credibility 0.25",
        "These vile liars rob us all, every",
        "━━ Smears 0.90 ━━━━━━━━━━━━━━━━━━━",
        "      ━━━━ Slogans 0.90",
        "                  Doubt 0.90 ━━━━━",
        "single day.",
        "━━━━━━━━━━━ Smears 0.90",
        "",
        "Sad",
    ]


def test_wide_characters_take_two_columns(record):
    assert rows(record("😀中e\u0301 vile", (5, 9, "Doubt")))[2] == "      ━━━━ Doubt 0.90"
    assert rows(record("中" * 25))[1:] == ["中" * 20, "中" * 5]


def test_blank_text(record):
    assert rows(record(" \n", credibility=None)) == ["a: 0 spans"]


def test_only_our_own_escapes_reach_the_terminal(record):
    odd = record("\x1b[2J\x9b\x07\u202e vile", (8, 12, "Doubt"), key="\x1b[H\r")
    plain = render(odd, width=40, colored=False)
    assert plain.split("\n")[:2] == ["␛[H : 1 span, credibility 0.25", "␛[2J\ufffd␇\ufffd vile"]
    colored = render(odd, width=40, colored=True)
    assert "\x1b[38;5;16;48;5;116mvile\x1b[0m" in colored
    assert re.sub(r"\x1b\[[\d;]+m", "", colored) == plain
