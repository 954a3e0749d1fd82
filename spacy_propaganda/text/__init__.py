"""What the pipeline knows about a text before any network runs."""
