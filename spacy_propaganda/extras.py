"""Import what only an extra installs."""

from importlib import import_module
from types import ModuleType

from .errors import InputError


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f'This needs {module}. Install it with: pip install "en_propaganda_trf[{extra}]"'
        ) from error
