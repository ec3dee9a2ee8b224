"""All that the rig uses of pytest's private API. CI runs it on both ends of the range in pyproject.toml."""

import traceback
from typing import cast

import pytest
from _pytest.runner import runtestprotocol


def run_test(item: pytest.Item) -> None:
    """Set it up, call it and tear it down, with nothing logged. Fixtures of a wider scope stay set up."""
    runtestprotocol(item, log=False, nextitem=cast(pytest.Item, item.parent))


def tear_down(session: pytest.Session, *, keep_for: pytest.Item | None) -> None:
    """Every fixture that this test has no use for, or else all."""
    session._setupstate.teardown_exact(keep_for)


def is_pytests_own_failure(error: BaseException) -> bool:
    """Pytest itself calls `fail`, as on an async test that nothing can run. `pytest.raises` calls it for the test."""
    return any(frame.f_code.co_name == "async_fail" for frame, _ in traceback.walk_tb(error.__traceback__))
