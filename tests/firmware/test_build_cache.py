import shutil
import subprocess

import pytest

from rig.firmware.build import build
from rig.firmware.compiler import find_compiler


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "my #1 $firmware/console").mkdir(parents=True)
    return folder


def answer(folder, *flags, compiler=None):
    return subprocess.run([build([folder], compiler or find_compiler(), flags).program]).returncode


@pytest.mark.parametrize(
    ("include", "flags"),
    [
        ('#include "../shared/answer.h"', []),
        ('#include "{}/answer.h"', []),
        ('#include "linked/answer.h"', []),
        ("#include <answer.h>", ["-I{}"]),
        ("#include <answer.h>", ["-isystem", "{}"]),
        ("", ["-include", "{}/answer.h"]),
    ],
)
def test_a_header_from_outside_the_firmwares_folders_is_followed(folder, include, flags):
    (shared := folder.parent / "shared").mkdir()
    (folder / "linked").symlink_to(shared)
    (folder / "main.c").write_text(include.format(shared) + "\nint main(void) { return ANSWER; }\n")
    flags, ids = [flag.format(shared) for flag in flags], set()
    for value in (1, 2, 1):
        (shared / "answer.h").write_text(f"#define ANSWER {value}\n")
        assert answer(folder, *flags) == value
        ids.add(build([folder], find_compiler(), flags).id)
    assert len(ids) == 2


def test_a_copy_is_built_from_its_own_outside_header(folder, tmp_path):
    (folder / "main.c").write_text('#include "../answer.h"\nint main(void) { return ANSWER; }\n')
    (folder.parent / "answer.h").write_text("#define ANSWER 1\n")
    copy = shutil.copytree(folder.parent, tmp_path / "copy")
    (copy / "answer.h").write_text("#define ANSWER 2\n")
    assert [answer(each) for each in (folder, copy / "console", folder)] == [1, 2, 1]


def test_a_file_of_flags_and_the_search_path_are_followed(folder, tmp_path, monkeypatch):
    (folder / "main.c").write_text("#include <answer.h>\nint main(void) { return TENS + ONES; }\n")
    for tens, ones in ((10, 1), (10, 2), (20, 2)):
        (tmp_path / "flags").write_text(f"-DONES={ones}")
        (tmp_path / str(tens)).mkdir(exist_ok=True)
        (tmp_path / f"{tens}/answer.h").write_text(f"#define TENS {tens}\n")
        monkeypatch.setenv("CPATH", str(tmp_path / str(tens)))
        assert answer(folder, f"@{tmp_path}/flags") == tens + ones


def test_a_new_version_of_the_compiler_builds_afresh_and_only_what_changed_is_compiled(folder, tmp_path):
    (wrapper := tmp_path / "cc").write_text(
        f'#!/bin/sh\ncd {tmp_path}\n[ "$1" = --version ] && exec cat version\necho "$@" >> log\n'
        f'exec {" ".join(find_compiler())} -DVERSION=$(cat version) "$@"\n'
    )
    wrapper.chmod(0o755)
    (folder / "version.c").write_text("int version(void) { return VERSION; }\n")
    for version, added, compilations in ((1, 0, 2), (2, 0, 2), (2, 10, 1), (2, 10, 0)):
        (tmp_path / "version").write_text(str(version))
        (tmp_path / "log").write_text("")
        (folder / "main.c").write_text(f"int version(void);\nint main(void) {{ return version() + {added}; }}\n")
        assert answer(folder, compiler=[str(wrapper)]) == version + added
        assert (tmp_path / "log").read_text().count(" -c ") == compilations
