"""Analysing files: with progress, resumably, here or on a cluster."""

from .job import Job, Summary
from .models import Model

__all__ = ["Job", "Model", "Summary"]
