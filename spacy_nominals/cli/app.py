"""How a command starts, shows progress and ends."""

import inspect
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from tqdm import tqdm
from typer.core import TyperCommand

from ..errors import UserError, input_error

Item = TypeVar("Item")

Encoding = Annotated[str, typer.Option(help="Encoding of the input files, such as shift_jis.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="File to write. Default: standard output.")]
Processes = Annotated[int | None, typer.Option(min=1, help="Local processes. Default: one for each core.")]
Scheduler = Annotated[str | None, typer.Option(help="Address of a Dask scheduler to run on instead.")]


class _Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        options = dict(ctx.params)
        output = Path(options.pop("output", None) or "")
        # A parse or a model may be updated in place; any other input would be lost.
        if output.is_file() and self.name != "repair" and output.suffix != ".zip":
            values = (value if isinstance(value, list | tuple) else [value] for value in options.values())
            for value in chain.from_iterable(values):
                if isinstance(value, str | Path) and os.path.isfile(value) and output.samefile(value):
                    raise input_error(output, None, "is an input too; choose another file for the output")
        return super().invoke(ctx)


class _App(typer.Typer):
    def command(self, *arguments: Any, **options: Any) -> Any:
        return super().command(*arguments, cls=_Command, **options)


def new_app(description: str) -> typer.Typer:
    """In a help text, a line that holds only \\b keeps the next paragraph from being wrapped."""
    return _App(
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def run(app: typer.Typer, program: str) -> None:
    """Run a command. A fault of the user's is one line and status 1; Typer makes Ctrl-C and a closed pipe quiet."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name=program)
    except UserError as error:
        sys.exit(f"{program}: {error}")
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(f"{program}: {place}{error.strerror or error}")


def with_option_groups(command: Callable[..., None], **types: type) -> Callable[..., None]:
    """Turn each parameter that is a dataclass into one option for each of its fields.

    `types` names subclasses to use in place of the annotated ones.
    """
    own = inspect.signature(command).parameters
    annotations = {name: types.get(name, parameter.annotation) for name, parameter in own.items()}
    groups: dict[str, Any] = {name: group for name, group in annotations.items() if is_dataclass(group)}

    @wraps(command)
    def expanded(**options: Any) -> None:
        for name, group in groups.items():
            options[name] = group(**{field.name: options.pop(field.name) for field in fields(group)})
        command(**options)

    parameters = [parameter for name, parameter in own.items() if name not in groups]
    parameters += [parameter for group in groups.values() for parameter in inspect.signature(group).parameters.values()]
    expanded.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    )
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded


def progress(items: Iterable[Item], description: str, unit: str = "it") -> Iterator[Item]:
    """A bar on standard error, if that is a terminal and the work takes more than a moment."""
    yield from tqdm(items, desc=description, unit=f" {unit}", unit_scale=True, delay=2, disable=None, leave=False)
