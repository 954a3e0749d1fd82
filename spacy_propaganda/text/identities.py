"""Hide which party, politician, religion or nation a sentence is about.

The corpora attack some sides more than others, and a trunk that sees the side learns that. Each
listed word is replaced by its group's stand-in, for the trunk only, so swapping one side for
another cannot change the result. The lists are in identities.json: a group's key is its
stand-in, and a word listed with a capital matches only with one (Trump, but not "trump card").
"""

from pathlib import Path

import srsly

_LISTS = srsly.read_json(Path(__file__).with_suffix(".json"))
_STAND_INS = {
    form: stand_in
    for stand_in, words in _LISTS["groups"].items()
    for word in words.split()
    for form in (word, word[0].upper() + word[1:], word.upper())
}
_PHRASES = {
    tuple(phrase.lower().split()): stand_in
    for stand_in, phrases in _LISTS["phrases"].items()
    for phrase in phrases
}
_PHRASE_STARTS = frozenset(phrase[0] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_GIVEN_NAMES = frozenset(_LISTS["given_names"].lower().split())
_POLITICIAN = "Johnson"


def blind(words: list[str], *, in_capitals: bool) -> list[str]:
    """One entry per word; a word that a stand-in swallows becomes the empty string."""
    blinded = [_STAND_INS.get(word, word) for word in words]
    lowered = [word.lower() for word in words]
    # From the right, so that "left-wing" is found before "the left".
    for i in reversed(range(len(words))):
        word = lowered[i]
        if word in _PHRASE_STARTS:
            for size in range(min(_LONGEST_PHRASE, len(words) - i), 1, -1):
                if stand_in := _PHRASES.get(tuple(lowered[i : i + size])):
                    blinded[i : i + size] = [stand_in] + [""] * (size - 1)
                    lowered[i : i + size] = [""] * size
                    break
        elif word in _GIVEN_NAMES and blinded[i + 1 : i + 2] == [_POLITICIAN]:
            blinded[i] = "John"
        elif word == "us" and in_capitals:
            blinded[i] = words[i]
    return blinded
