import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_nominals.errors import UserError
from spacy_nominals.modelfile import ModelFormat, read_model

FORMAT = ModelFormat("example", 2)
PACKED = FORMAT.pack({"word": "髪"}, {"numbers": np.arange(3)})


def unpack(content):
    return FORMAT.unpack(content, lambda data, arrays: (data["word"], arrays["numbers"].tolist()))


def test_round_trip():
    assert unpack(PACKED) == ("髪", [0, 1, 2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PACKED[:-30], "damaged"),
        (b"", "damaged"),
        (FORMAT.pack({}), "damaged"),
        (ModelFormat("other", 1).pack({}), "kind 'other', where 'example' is needed"),
        (ModelFormat("example", 3).pack({}), "version 3 is newer"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    (tmp_path / "model.zip").write_bytes(content)
    with pytest.raises(UserError, match=f"model.zip: .*{message}"):
        read_model(tmp_path / "model.zip", unpack)


def test_a_pickled_array_is_refused():
    pickled, content = io.BytesIO(), io.BytesIO(FORMAT.pack({"word": ""}))
    np.save(pickled, np.array([{}], dtype=object))
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr("numbers.npy", pickled.getvalue())
    with pytest.raises(UserError, match="damaged"):
        unpack(content.getvalue())


@given(position=st.integers(0, len(PACKED) - 1), byte=st.binary(min_size=1, max_size=1))
def test_a_changed_byte_is_refused_or_harmless(position, byte):
    try:
        loaded = unpack(PACKED[:position] + byte + PACKED[position + 1 :])
    except UserError:
        return
    assert loaded == ("髪", [0, 1, 2])
