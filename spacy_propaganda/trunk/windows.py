"""Cut a document into windows of wordpieces.

A window holds as many whole sentences as fit; only a sentence longer than a window is cut. Windows
do not overlap, and every word is read from exactly one piece, its first.

    words    Stop   the   warmongers       !   Vote
    pieces   <s>  Stop  the  warm ong ers  !   Vote  </s>
    rows           1     2    3            6    7
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..text.identities import blind
from ..text.layout import Indices, Layout

_PLAIN_PUNCTUATION = str.maketrans("“”‘’", "\"\"''")
_MAX_CHUNK_WORDS = 6
_MAX_CHUNK_PIECES = 24
MIN_WINDOW = _MAX_CHUNK_PIECES + 3

# The pieces of some adjacent words, and each word's first piece among them.
_Chunk = tuple[list[int], list[int]]


class Window(NamedTuple):
    pieces: Indices
    rows: Indices  # the piece that stands for each of the window's words


class Windower:
    def __init__(self, tokenizer_json: str, size: int, normalize: bool, hide_sides: bool) -> None:
        self._arguments = (tokenizer_json, size, normalize, hide_sides)
        self._size, self._normalize, self._hide_sides = size, normalize, hide_sides
        self._tokenizer = tokenizer = Tokenizer.from_str(tokenizer_json)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a literal "</s>" is ordinary text
        self._open, self._close = tokenizer.encode("").ids
        # WordPiece vocabularies have no line break.
        self._break = (
            tokenizer.encode("\n", add_special_tokens=False).ids
            or tokenizer.encode("/", add_special_tokens=False).ids
        )[:1]
        self._encode = lru_cache(maxsize=1 << 16)(self._encode_chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        return Windower, self._arguments

    def __call__(self, layout: Layout) -> list[Window]:
        windows = []
        pieces, rows = [self._open], list[int]()

        def close() -> None:
            windows.append(Window(np.array([*pieces, self._close]), np.array(rows)))
            del pieces[1:], rows[:]

        spaced = [True, *(layout.starts[1:] > layout.ends[:-1]).tolist()]
        room = self._size - 2
        for start, end in layout.sentences:
            chunks = list(self._chunks(layout.words[start:end], spaced[start:end]))
            length = sum(len(ids) for ids, _ in chunks)
            if rows and len(pieces) + length > room:  # one piece is kept for a break
                close()
            if rows and start in layout.unpunctuated_breaks:
                pieces += self._break
            # An overlong sentence is cut into even parts rather than leave a stub.
            part = length / -(-length // room)
            for ids, firsts in chunks:
                if length > room and (len(pieces) > part or len(pieces) + len(ids) > room + 1):
                    close()
                for first in firsts:
                    rows.append(len(pieces) + first)
                pieces += ids
        if rows:
            close()
        return windows

    def truncated(self, text: str) -> Window:
        """As much of a text as fits one window, for its opening piece's state alone."""
        pieces = self._tokenizer.encode(text, add_special_tokens=False).ids[: self._size - 2]
        return Window(np.array([self._open, *pieces, self._close]), np.zeros(0, np.int64))

    def _chunks(self, words: list[str], spaced: list[bool]) -> Iterator[_Chunk]:
        """Encode a sentence between spaces, as the trunk saw text when it was pretrained."""
        letters = "".join(words)
        in_capitals = sum(map(str.isupper, letters)) > 2 * sum(map(str.islower, letters))
        if self._hide_sides:
            words = blind(words, in_capitals=in_capitals)
        if self._normalize and in_capitals:
            words = [word.lower() for word in words]
        chunk: list[str] = []
        for word, space in zip(words, spaced, strict=True):
            if chunk and word and (space or len(chunk) >= _MAX_CHUNK_WORDS):
                yield self._encode(*chunk)
                chunk = []
            chunk.append(word)
        yield self._encode(*chunk)

    def _encode_chunk(self, *words: str) -> _Chunk:
        text = " " + "".join(words)
        if self._normalize:
            text = text.translate(_PLAIN_PUNCTUATION)
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        ids = encoding.ids or self._break
        if len(ids) > _MAX_CHUNK_PIECES:
            share = max(1, _MAX_CHUNK_PIECES // len(words))
            parts = [ids] if len(words) == 1 else [self._encode(word)[0] for word in words]
            parts = [part[:share] for part in parts]
            firsts = list(accumulate(map(len, parts[:-1]), initial=0))
            return [piece for part in parts for piece in part], firsts
        ends = [end for _, end in encoding.offsets]
        starts = accumulate(map(len, words[:-1]), initial=1)
        return ids, [min(bisect_right(ends, start), len(ids) - 1) for start in starts]
