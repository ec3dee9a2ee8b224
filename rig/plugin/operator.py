"""The fixture `operator`."""

from collections.abc import Callable, Iterable

from rig.core.errors import UnsupportedError
from rig.files.words import quoted


class Operator:
    """The person at the station. `rig accept` and plain pytest have none, and there `present` is false."""

    def __init__(self, tell: Callable[[str, list[str], bool], bool] | None = None) -> None:
        self._tell = tell

    @property
    def present(self) -> bool:
        return self._tell is not None

    def show(self, text: str, keys: Iterable[str] = ()) -> None:
        """Give an instruction, which stays until the next or the step's end. `keys` are marked on the picture."""
        if self._tell:
            self._tell(text, list(keys), False)

    def ask(self, question: str, keys: Iterable[str] = ()) -> bool:
        """Wait for a yes or a no."""
        if self._tell is None:
            raise UnsupportedError(f"only rig station has an operator to ask {quoted(question)}")
        return self._tell(question, list(keys), True)
