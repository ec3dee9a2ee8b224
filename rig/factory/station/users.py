"""Who may do what. A users file gives each person's role, and a hash of their secret."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import yaml

from rig.core.errors import InputError, require_extra
from rig.factory.records.export import write_file
from rig.factory.records.serials import unframed
from rig.factory.station.words import TurnedAwayError
from rig.files.text import read_text
from rig.files.words import fold, printable, quoted
from rig.files.yaml import Node, check_format, parse_yaml

FORMAT = 1
SHORTEST_SECRET = 8
LONGEST_NAME = 64
_GUESSES, _LOCKED_S = 5, 30
_IDLE_S, _ENGINEER_IDLE_S = 12 * 3600, 600  # an engineer who walks away must not leave their rights behind


class Role(StrEnum):
    """Each may do all that those before it may."""

    OPERATOR = "operator"
    REPAIRER = "repairer"
    ENGINEER = "engineer"


@dataclass(frozen=True)
class User:
    name: str
    role: Role
    hashed: str = field(repr=False)


class RoleError(TurnedAwayError):
    """Someone in the `role` could allow it."""

    role = Role.OPERATOR


def require_role(user: User | None, role: Role) -> User:
    if user and list(Role).index(user.role) >= list(Role).index(role):
        return user
    error = {
        Role.OPERATOR: RoleError("Sign in first."),
        Role.REPAIRER: RoleError("Only a repairer or an engineer may do that."),
        Role.ENGINEER: RoleError("Only an engineer may do that."),
    }[role]
    error.role = role
    raise error


def read_name(typed: str) -> str:
    """A person or a lot, in capitals, so that neither Caps Lock nor a flag makes a second one."""
    name = unframed(typed)
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise TurnedAwayError(
            "“{scan}” is not a name of up to {count} characters.", scan=shown(typed), count=LONGEST_NAME
        )
    return name.upper()


def shown(scan: str) -> str:
    return printable(unframed(scan)[:LONGEST_NAME])


class Users:
    """The file is read again whenever it changes, so someone who is removed is signed out at once."""

    def __init__(self, path: Path) -> None:
        self._path, self._text, self._users = path, "", dict[str, User]()
        self._sessions: dict[str, tuple[User, float]] = {}
        self._wrong: dict[str, tuple[int, float]] = {}
        self._lock = threading.Lock()
        self._listed()

    def verify(self, name: str, secret: str) -> User:
        argon2 = require_extra("argon2", "factory")
        key = fold(read_name(name))
        with self._lock:  # one at a time, since a hash takes much memory
            if user := self._listed().get(key):
                wrong, when = self._wrong.get(key, (0, 0.0))
                if wrong >= _GUESSES and time.monotonic() < when + _LOCKED_S:
                    raise TurnedAwayError("Too many wrong secrets. Wait {seconds} s.", seconds=_LOCKED_S)
                try:
                    argon2.PasswordHasher().verify(user.hashed, secret.encode(errors="replace"))
                except (argon2.exceptions.VerificationError, ValueError):
                    self._wrong[key] = wrong + 1, time.monotonic()
                else:
                    self._wrong.pop(key, None)
                    return user
        raise TurnedAwayError("The name or the secret is wrong.")

    def sign_in(self, name: str, secret: str) -> str:
        """It gives the token of a session, for a browser to keep."""
        user, token = self.verify(name, secret), secrets.token_urlsafe()
        self._sessions[token] = user, time.monotonic()
        return token

    def signed_in(self, token: str, *, acting: bool = False) -> User | None:
        """A session ends when it has not been `acting` for a while."""
        if (session := self._sessions.get(token)) is None:
            return None
        user, last = session
        idle_s = _ENGINEER_IDLE_S if user.role is Role.ENGINEER else _IDLE_S
        try:
            lasts = time.monotonic() - last < idle_s and self._listed().get(fold(user.name)) == user
        except InputError:  # while the file is broken nobody is let in, and signing in says why
            return None
        if not lasts:
            self.sign_out(token)
        elif acting:
            self._sessions[token] = user, time.monotonic()
        return user if lasts else None

    def sign_out(self, token: str) -> None:
        self._sessions.pop(token, None)

    def sign_all_out(self) -> None:
        self._sessions.clear()

    def _listed(self) -> dict[str, User]:
        if (text := read_text(self._path)) != self._text or not text:
            self._users, self._text = _parse(text, self._path), text
        return self._users


def read_users(path: Path) -> dict[str, User]:
    """By folded name."""
    return _parse(read_text(path), path)


def add_user(path: Path, name: str, role: Role, secret: str) -> User:
    """Someone who is there already gets the new role and secret."""
    users = read_users(path) if path.exists() else {}
    if not (name := read_name(name)):
        raise InputError("the name is empty")
    if len(secret) < SHORTEST_SECRET:
        raise InputError(f"a secret has at least {SHORTEST_SECRET} characters")
    hashed = require_extra("argon2", "factory").PasswordHasher().hash(secret.encode(errors="replace"))
    _write(path, users | {fold(name): (user := User(name, role, hashed))})
    return user


def remove_user(path: Path, name: str) -> None:
    users = read_users(path)
    if users.pop(fold(name), None) is None:
        raise InputError(f"there is no user {quoted(name)}", path)
    _write(path, users)


def _parse(text: str, path: Path) -> dict[str, User]:
    found = parse_yaml(text, str(path)).fields(("users",), ("format",))
    check_format(found.get("format"), FORMAT)
    users = (_user(name, body) for name, body in found["users"].entries())
    return {fold(user.name): user for user in users}


def _user(name: Node, body: Node) -> User:
    found = body.fields(("role", "secret"))
    if not found["secret"].text().startswith("$argon2"):
        raise found["secret"].error("this is not the hash of a secret; make one with rig users add")
    return User(name.parse(read_name), Role(found["role"].choice(Role)), found["secret"].text())


def _write(path: Path, users: dict[str, User]) -> None:
    listed = {user.name: {"role": user.role.value, "secret": user.hashed} for user in users.values()}
    write_file(path, [yaml.safe_dump({"format": FORMAT, "users": listed}, sort_keys=False, allow_unicode=True)])
