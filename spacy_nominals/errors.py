"""Faults that the user can mend. The commands print them as one line."""

from importlib import import_module
from pathlib import Path
from types import ModuleType


class UserError(ValueError):
    """Bad input, a bad setting or a missing install."""


def input_error(source: str | Path, line: int | None, cause: str) -> UserError:
    return UserError(f"{source}: {cause}" if line is None else f"{source}:{line}: {cause}")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that only one of the distribution's extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise UserError(
            f"{error.name} is not installed: this needs the [{extra}] extra (pip install '.[{extra}]' in a clone)"
        ) from error
