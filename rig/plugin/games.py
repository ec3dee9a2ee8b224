"""What the fixtures `duel` and `solo` give, in a user's own run and at a station alike."""

from typing import Any

import pytest

from rig.core.errors import InputError
from rig.harness.stand import Stand

STAND = pytest.StashKey[Stand]()


def start_game(item: pytest.Item, stand: Stand, players: int) -> Any:
    settings: dict[str, Any] = {}
    for marker in item.iter_markers("rig"):  # from the test's own outward
        if marker.args:
            raise InputError("@pytest.mark.rig takes its settings by name, as in board=8")
        settings = {**marker.kwargs, **settings}
    return stand.product.game(stand, players, **settings)
