"""spaCy's tokenizer, guarded against the two inputs that break it."""

import re

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

_SURROGATE = re.compile("[\ud800-\udfff]")
# The stock tokenizer is quadratic in the length of a run without spaces.
_LONG_RUN = re.compile(r"(?<!\S)\S{200,} ?")
_RUN_PART = re.compile(r"\w{1,32}|[^\w ]{1,32}")


def replace_surrogates(text: str) -> str:
    """Lone surrogates cannot be encoded; U+FFFD takes their place and keeps the offsets."""
    return _SURROGATE.sub("\ufffd", text)


class GuardedTokenizer(Tokenizer):
    def __call__(self, text: str) -> Doc:
        text = replace_surrogates(text)
        parts = []
        done = 0
        for run in _LONG_RUN.finditer(text):
            words = _RUN_PART.findall(run.group())
            spaces = [False] * (len(words) - 1) + [run.group().endswith(" ")]
            parts += [super().__call__(text[done : run.start()]), Doc(self.vocab, words, spaces)]
            done = run.end()
        rest = super().__call__(text[done:])
        return Doc.from_docs([*parts, rest], ensure_whitespace=False) if parts else rest


def create_tokenizer(nlp: Language) -> GuardedTokenizer:
    _, arguments, *_ = spacy.registry.tokenizers.get("spacy.Tokenizer.v1")()(nlp).__reduce__()
    return GuardedTokenizer(*arguments)


def blank_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.tokenizer = create_tokenizer(nlp)
    return nlp
