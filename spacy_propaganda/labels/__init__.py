"""Users' own labels: reading them, and fine-tuning a pipeline on them."""
