"""How one make of console is read and driven, and which of its conventions are pinned. See docs/profiles.md."""

from rig.products.oceanbattle.profile.file import read_profile
from rig.products.oceanbattle.profile.values import BEATS, LOOKS, Control, Durations, Profile, Step

__all__ = ["BEATS", "LOOKS", "Control", "Durations", "Profile", "Step", "read_profile"]
