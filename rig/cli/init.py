"""`rig init`: a project of the user's own, which runs as it stands."""

import argparse
import shlex
from pathlib import Path

from rig.core.bundled import PROJECT_MARK, SHIPPED
from rig.core.errors import ExitStatus, InputError

_FOLDERS = ("fixtures", "scenarios", "firmware-under-test")
_STARTER = Path(__file__).with_name("starter")
_MOST_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if need be; no file in it is ever overwritten")


def run(arguments: argparse.Namespace) -> ExitStatus:
    folder, files = arguments.folder, _project_files()
    try:
        missing = _missing(folder, files)
        for name in missing:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(files[name])
    except OSError as error:
        raise InputError(f"cannot write there: {error.strerror}", error.filename or folder) from None
    print(f"Wrote {len(missing)} files in {folder}. Start with its README.md, or with:\n")
    print(f"  cd {shlex.quote(str(folder))}\n  rig matrix\n  pytest")
    return ExitStatus.PASSED


def _project_files() -> dict[Path, bytes]:
    """The mark comes last, so that the rig never works from half a project."""
    files = {
        path.relative_to(SHIPPED): path.read_bytes()
        for folder in _FOLDERS
        for path in sorted((SHIPPED / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    # Their suffix keeps pytest and git from acting on them where they are.
    files |= {path.relative_to(_STARTER).with_suffix(""): path.read_bytes() for path in sorted(_STARTER.rglob("*.in"))}
    mark = f"In this folder and below, the rig uses the {', '.join(_FOLDERS)} that are here.\n"
    return files | {Path(PROJECT_MARK): mark.encode()}


def _missing(folder: Path, files: dict[Path, bytes]) -> list[Path]:
    """The files still to write, so that an interrupted start can be repeated. Anything in the way stops all of them."""
    parents = {parent for name in files for parent in (folder / name).parents}
    clashes = [path for path in sorted(parents) if _is_taken(path) and not path.is_dir()]
    present = [name for name in files if _is_taken(folder / name)]
    clashes += [folder / name for name in present if not _holds(folder / name, files[name])]
    if clashes:
        named = ", ".join(map(str, clashes[:_MOST_NAMED]))
        more = f" and {len(clashes) - _MOST_NAMED} more" if len(clashes) > _MOST_NAMED else ""
        raise InputError(f"nothing was written, since this would overwrite {named}{more}; choose another folder")
    return [name for name in files if name not in present]


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
