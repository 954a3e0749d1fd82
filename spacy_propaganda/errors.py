"""Errors that are the user's to fix."""


class InputError(ValueError):
    """Something is wrong in a user's file. The message says where and what."""
