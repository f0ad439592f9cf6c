"""The container of every model and table: a zip file of one JSON document and NumPy arrays, with no pickle."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from .errors import UserError, input_error

Model = TypeVar("Model")
Arrays = Mapping[str, np.ndarray]
MAX_UNPACKED_BYTES = 4 * 2**30
_DOCUMENT = "model.json"


@dataclass(frozen=True)
class ModelFormat:
    """One kind of model file, at the newest version that this release writes."""

    kind: str
    version: int

    def pack(self, data: Any, arrays: Arrays | None = None) -> bytes:
        """The same content always gives the same bytes."""
        document = {"kind": self.kind, "version": self.version, "data": data}
        members = {_DOCUMENT: json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()}
        for name, array in (arrays or {}).items():
            saved = io.BytesIO()
            np.save(saved, array, allow_pickle=False)
            members[f"{name}.npy"] = saved.getvalue()
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def unpack(self, content: bytes, build: Callable[[Any, Arrays], Model]) -> Model:
        """Check kind and version, and hand the data and arrays to `build`."""
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise UserError(f"a model file may unpack to {MAX_UNPACKED_BYTES // 2**30} GiB at most")
                document = json.loads(archive.read(_DOCUMENT))
                self._check(document["kind"], document["version"])
                arrays = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                    for name in archive.namelist()
                    if name != _DOCUMENT
                }
            return build(document["data"], arrays)
        except UserError:
            raise
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            LookupError,
            TypeError,
            ValueError,
            RuntimeError,
        ) as error:
            raise UserError(f"damaged, or not a file of the kind {self.kind!r}") from error

    def _check(self, kind: str, version: int) -> None:
        if kind != self.kind:
            raise UserError(f"a file of the kind {kind!r}, where {self.kind!r} is needed")
        if version > self.version:
            raise UserError(
                f"format version {version} is newer than this release reads ({self.version}); upgrade spacy-nominals"
            )


def narrow(numbers: Sequence[int] | np.ndarray) -> np.ndarray:
    """Counts or indices in the smallest unsigned type that holds them."""
    return np.asarray(numbers).astype(np.min_scalar_type(int(np.max(numbers, initial=0))))


def read_model(path: Path, from_bytes: Callable[[bytes], Model]) -> Model:
    """Load a model file, and name it in any error."""
    try:
        return from_bytes(path.read_bytes())
    except OSError as error:
        raise input_error(path, None, error.strerror or str(error)) from error
    except UserError as error:
        raise input_error(path, None, str(error)) from error
