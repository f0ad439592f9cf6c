"""The steps of project.yml that Weasel lacks. It runs no shell, and exits with 0 on a wrong checksum."""

import re
from pathlib import Path

import srsly
from weasel.util import get_checksum

from .cli.app import new_app, run
from .errors import input_error
from .files import write_bytes
from .modelfile import read_model

PROJECT = Path("project.yml")
app = new_app("Steps for `spacy project`.")


@app.command()
def verify() -> None:
    """Fail unless every asset is there with its checksum."""
    for path, checksum in _assets().items():
        if not path.exists():
            raise input_error(path, None, "is missing")
        if get_checksum(path) != checksum:
            raise input_error(path, None, "has changed; if that is meant, run the project command `pin`")


@app.command()
def pin() -> None:
    """Write the assets' present checksums into project.yml."""
    text = PROJECT.read_text(encoding="utf-8")
    for path in _assets():
        entry = rf'(dest: {re.escape(path.as_posix())}\n\s+checksum: )"\w*"'
        text = re.sub(entry, rf'\1"{get_checksum(path)}"', text)
    write_bytes(PROJECT, text.encode())


@app.command()
def compare(trained: Path, shipped: Path) -> None:
    """Say whether training gave the shipped file again."""
    same = read_model(trained, bytes) == read_model(shipped, bytes)
    note = "" if same else " (expected after a change to the assets or the code, or with another processor's rounding)"
    print(f"{trained} {'is identical to' if same else 'differs from'} {shipped}{note}")


@app.command()
def copy(source: Path, target: Path) -> None:
    """Put a trained file in the place of the shipped one."""
    write_bytes(target, source.read_bytes())


def _assets() -> dict[Path, str]:
    project: dict = srsly.read_yaml(PROJECT)  # type: ignore[assignment]
    return {Path(asset["dest"]): asset["checksum"] for asset in project["assets"]}


if __name__ == "__main__":
    run(app, "python -m spacy_nominals.project")
