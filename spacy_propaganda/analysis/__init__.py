"""Users' texts in, records out. Importing this package does not import spaCy."""

from .records import Record, ScoredSpan, Text
from .streaming import analyze

__all__ = ["Record", "ScoredSpan", "Text", "analyze"]
