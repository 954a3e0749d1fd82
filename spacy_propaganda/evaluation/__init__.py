"""The figures that the docs report."""
