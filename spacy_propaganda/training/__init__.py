"""What `spacy train` and the workflows need beyond stock spaCy."""
