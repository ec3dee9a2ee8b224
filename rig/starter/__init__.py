"""A project of the user's own: copies of the firmware, fixtures, scenarios and docs that ship."""

import posixpath
import re
from collections.abc import Container
from pathlib import Path

from rig.core.bundled import PROJECT_MARK, SHIPPED
from rig.core.errors import InputError

_FOLDERS = ("fixtures", "scenarios", "firmware-under-test")
_OWN_FILES = Path(__file__).with_name("files")
_MOST_NAMED = 5
_RELATIVE_LINK = re.compile(r"\[([^][]*)\]\((?!\w+:)([^)#\s]+)[^)\s]*\)")


def start_project(folder: Path) -> int:
    """It returns the number of files that it wrote."""
    files = _project_files()
    try:
        missing = _missing(folder, files)
        for name in missing:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(files[name])
    except OSError as error:
        raise InputError(f"cannot write there: {error.strerror}", error.filename or folder) from None
    return len(missing)


def _project_files() -> dict[Path, bytes]:
    """The mark comes last, so that the rig never works from half a project."""
    files = {
        path.relative_to(SHIPPED): path.read_bytes()
        for folder in (*_FOLDERS, "docs")
        for path in sorted((SHIPPED / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    # Their suffix keeps pytest and git from acting on them where they are.
    for path in sorted(_OWN_FILES.rglob("*.in")):
        files[path.relative_to(_OWN_FILES).with_suffix("")] = path.read_bytes()
    present = {each.as_posix() for name in files for each in (name, *name.parents)}
    files |= {name: _with_live_links(name, text, present) for name, text in files.items() if name.suffix == ".md"}
    mark = f"In this folder and below, the rig uses the {', '.join(_FOLDERS)} that are here.\n"
    return files | {Path(PROJECT_MARK): mark.encode()}


def _with_live_links(page: Path, text: bytes, present: Container[str]) -> bytes:
    """A link into the rig's own source, which a project does not hold, becomes plain words."""

    def mend(link: re.Match[str]) -> str:
        target = posixpath.normpath(f"{page.parent.as_posix()}/{link[2]}")
        if target in present or not link[2].startswith("../"):
            return link[0]
        return (
            f"{link[1]} (in the rig's source)" if target in link[1] else f"{link[1]} (`{target}` in the rig's source)"
        )

    return _RELATIVE_LINK.sub(mend, text.decode()).encode()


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
