"""Find propaganda techniques in English text with spaCy."""
