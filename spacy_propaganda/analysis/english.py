"""Telling text that is plainly not English. In doubt, it is English."""

import re
import runpy
import unicodedata
from functools import cache
from importlib.resources import files

# Languages in the Latin alphabet. The others are told by their letters.
_LANGUAGES = "ca cs da de es et fi fr hr hu id it lt lv nb nl pl pt ro sk sl sq sv tl tr"
_EXCERPT = 400
_LINK_OR_TAG = re.compile(r"(?:https?://|www\.|[@#])\S+")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Chat English that other languages' lists hold, and what is left of contractions.
_CHAT = "im ur ya yo da de dat dem dis den em ha ho oh ah eh na ma mi bo af ok don ve ll til tho"


def is_english(text: str) -> bool:
    if len(text) > 3 * _EXCERPT:
        middle = len(text) // 2
        text = f"{text[:_EXCERPT]} {text[middle : middle + _EXCERPT]} {text[-_EXCERPT:]}"
    # NFKC turns the bold and wide letters of social media into plain ones.
    words = _WORD.findall(_LINK_OR_TAG.sub(" ", unicodedata.normalize("NFKC", text)).lower())
    letters = "".join(words)
    if len(letters) >= 6 and len(letters.encode("ascii", "ignore")) < 0.3 * len(letters):
        return False
    english, foreign, languages = _function_words()
    distinct = set(words)
    needed = max(3, 0.12 * len(distinct))
    found = distinct & foreign
    if len(distinct) < 7 or len(found) < needed:
        return True
    own = distinct & english
    return not any(
        len(found & language) >= max(needed, 3 * len(own - language) + 1)
        and len(distinct & language) >= 4
        for language in languages
    )


@cache
def _function_words() -> tuple[set[str], set[str], list[set[str]]]:
    # Importing a language builds its tokenizer rules, which takes seconds for all of them.
    english, *languages = (
        set(runpy.run_path(str(files("spacy") / "lang" / code / "stop_words.py"))["STOP_WORDS"])
        for code in ["en", *_LANGUAGES.split()]
    )
    english.update(_CHAT.split())
    return english, set().union(*languages) - english, languages
