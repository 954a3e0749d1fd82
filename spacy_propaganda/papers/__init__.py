"""What the systems of the two papers need beyond the shipped components. See docs/papers.md."""
