"""`rig users`: the people who may sign in at a station."""

import argparse
from pathlib import Path

from rig.cli._secret import ask_secret
from rig.core.errors import ExitStatus
from rig.factory.station.users import Role, add_user, read_users, remove_user


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    add = actions.add_parser("add", help="add a person, or change one; the secret is asked for, or is $RIG_SECRET")
    remove = actions.add_parser("remove", help="remove a person")
    for action in (add, remove):
        action.add_argument("name", metavar="NAME", help="as on their badge")
    add.add_argument("--role", required=True, choices=[role.value for role in Role])
    for action in (add, remove, actions.add_parser("list", help="print each person's role")):
        action.add_argument("--users", type=Path, default="users.yaml", metavar="FILE", help="(default: %(default)s)")


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.action == "add":
        add_user(arguments.users, arguments.name, Role(arguments.role), ask_secret(arguments.name))
    elif arguments.action == "remove":
        remove_user(arguments.users, arguments.name)
    for user in read_users(arguments.users).values():
        print(f"{user.role:9} {user.name}")
    return ExitStatus.PASSED
