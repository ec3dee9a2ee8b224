"""Signing in from a command. A secret is never a flag, which others could read in the list of processes."""

import getpass
import os
import sys
from pathlib import Path

from rig.core.errors import InputError
from rig.factory.station.users import Role, Users, read_name, require_role


def ask_secret(name: str) -> str:
    if secret := os.environ.get("RIG_SECRET"):
        return secret
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(f"there is no terminal to ask for the secret of {name}; put it in $RIG_SECRET")
    return getpass.getpass(f"The secret of {name}: ")


def signed_name(users: Path | None, typed: str, role: Role, flag: str) -> str:
    """The name for the record. Where there are `users`, it must be of one who has the role and gives their secret."""
    name = read_name(typed)
    if users is None:
        return name
    if not name:
        raise InputError(f"this station has users, so say who you are with {flag} NAME")
    return require_role(Users(users).verify(name, ask_secret(name)), role).name
