import struct
import sys

import numpy as np
import pytest
import soundfile

from rig.core.errors import BenchError, InputError
from rig.files.wav import clip_length, read_blocks, read_format

RAMP = np.linspace(-0.9, 0.9, 12_000)


def saved(folder, samples=RAMP, **how):
    soundfile.write(folder / "clip.wav", samples, 8000, **how)
    return folder / "clip.wav"


@pytest.mark.parametrize(
    "how",
    [
        {"subtype": "PCM_U8"},
        {"subtype": "PCM_24"},
        {"subtype": "FLOAT"},
        {"subtype": "ULAW"},
        {"endian": "BIG"},
        {"format": "RF64"},
        {"format": "WAVEX"},
        {"format": "FLAC"},
    ],
)
def test_every_encoding_reads_the_same(tmp_path, how):
    path = saved(tmp_path, np.c_[RAMP, -RAMP], **how)
    assert clip_length(path) == 1500
    assert read_format(path) == (8000, 2, 12_000)
    assert np.allclose(np.concatenate(list(read_blocks(path))), np.c_[RAMP, -RAMP], atol=0.03)


def test_a_span_is_read_in_blocks(tmp_path):
    samples = np.linspace(-1, 1, 200_000)
    blocks = list(read_blocks(saved(tmp_path, samples, subtype="DOUBLE"), 1000, 900_000))
    assert len(blocks) > 1
    assert np.array_equal(np.concatenate(blocks)[:, 0], samples[1000:])


def test_only_plain_pcm_is_measured_without_the_extra(tmp_path, monkeypatch):
    (tmp_path / "float").mkdir()
    plain, other = saved(tmp_path), saved(tmp_path / "float", subtype="FLOAT")
    monkeypatch.setitem(sys.modules, "soundfile", None)
    assert clip_length(plain) == 1500
    with pytest.raises(BenchError, match=r"pip install.*audio"):
        clip_length(other)


def test_a_header_that_promises_too_much_gives_what_is_there(tmp_path):
    path = saved(tmp_path)
    data = bytearray(path.read_bytes())
    data[4:8] = data[40:44] = struct.pack("<I", 0xFFFFFFFF)
    path.write_bytes(data)
    assert clip_length(path) == 1500


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"launch: 2 s", "not a sound file"), (b"RIFF\x10\0\0\0WAVEfmt ", "cannot read it")],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.wav: .*{cause}"):
        clip_length(tmp_path / "bad.wav")


def test_other_things_that_are_no_clip(tmp_path):
    for path, cause in [(tmp_path, "folder"), (tmp_path / "gone", "No such"), (saved(tmp_path, []), "no samples")]:
        with pytest.raises(InputError, match=cause):
            clip_length(path)
    with pytest.raises(InputError, match="not a number"):
        list(read_blocks(saved(tmp_path, [0, np.nan], subtype="FLOAT")))
