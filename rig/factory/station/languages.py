"""The pages' languages. Each is one gettext catalogue, a .po file named for the language, read as it is."""

import io
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from rig.core.errors import InputError
from rig.factory.messages import WORDING
from rig.factory.records.export import write_file
from rig.factory.station.words import CATALOGUES, ENGLISH, FIELD, Translatable, filled
from rig.files.text import read_text
from rig.files.words import quoted

_OWN_NAME = "(the name of this language, in itself)"
_NOTE = "(a note to show about this translation, if any)"
_TERMS = ("name", "die", "step")  # values of a fault that are words themselves


@dataclass(frozen=True)
class Language:
    """Whatever `texts` lacks is said in English."""

    code: str = ENGLISH
    name: str = "English"
    texts: Mapping[str, str] = field(default_factory=dict)

    @property
    def note(self) -> str:
        return self.texts.get(_NOTE, "")

    def say(self, english: str | Translatable, /, **values: object) -> str:
        if isinstance(english, Translatable):
            return self.say(english.english, **english.values)
        return filled(self.texts.get(english, english), values)

    def retell(self, english: str, kind: str, values: Mapping[str, object]) -> str:
        """A fault or a prompt. The rig's own have a kind and values; a step's own text is looked up whole."""
        if (wording := WORDING.get(kind)) not in self.texts or not set(FIELD.findall(wording or "")) <= set(values):
            return self.texts.get(english, english)
        terms = {name: self.say(str(values[name])) for name in _TERMS if name in values}
        return self.say(str(wording), **{**values, **terms})


def read_languages(own: Iterable[Path] = ()) -> dict[str, Language]:
    """By code. A line's own catalogue adds a language, or corrects one that ships."""
    languages = {ENGLISH: Language()}
    for path in (*sorted(CATALOGUES.glob("*.po")), *own):
        known = languages.get(path.stem)
        texts = {**(known.texts if known else {}), **_translations(path)}
        languages[path.stem] = Language(path.stem, texts.get(_OWN_NAME) or _own_name(path.stem), texts)
    return languages


def write_blank_catalogue(path: Path) -> None:
    """Every text of the pages, for a translator to fill in."""
    if path.exists():
        raise InputError("this file is there already, and may hold a translation; name a new one", path)
    blank = Catalog(
        project="rig", fuzzy=False, header_comment="# The station's pages. Name this file for its language: vi.po."
    )
    for shipped in sorted(CATALOGUES.glob("*.po")):
        for message in _read(shipped):
            if message.id:
                blank.add(message.id)
    written = io.BytesIO()
    write_po(written, blank, width=120)
    write_file(path, [written.getvalue()])


def _translations(path: Path) -> dict[str, str]:
    texts = {}
    for message in _read(path):
        english, text = message.id, message.string
        if english and text and isinstance(english, str) and isinstance(text, str) and not message.fuzzy:
            if odd := sorted(set(FIELD.findall(english)) ^ set(FIELD.findall(text))):
                cause = f"{{{odd[0]}}} must be in both {quoted(english)} and its translation, or in neither"
                raise InputError(cause, path, message.lineno)
            texts[english] = text
    return texts


def _read(path: Path) -> Catalog:
    text = io.StringIO(read_text(path))
    try:
        with redirect_stdout(io.StringIO()):  # Babel prints its warnings
            return read_po(text, abort_invalid=True)
    except PoFileError as error:
        raise InputError("this is not a line of a gettext catalogue", path, error.lineno + 1) from None
    except (ValueError, LookupError) as error:
        raise InputError(f"this is not a gettext catalogue: {error}", path) from None


def _own_name(code: str) -> str:
    with suppress(ValueError, UnknownLocaleError):
        return Locale.parse(code.replace("-", "_")).display_name or code
    return code
