"""Fetching the corpora, reading and writing their formats, and turning them into Docs.

Only `gold` and `convert` import spaCy, so scoring a file starts quickly.
"""
