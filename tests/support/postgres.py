"""A PostgreSQL server of our own, in a temporary folder, that listens only on loopback."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg


def find_programs() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self) -> None:
        programs = find_programs()
        if programs is None:
            raise SystemExit("PostgreSQL is not installed")
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="rig-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # the server does not run as root
        self._names = (f"line{number}" for number in itertools.count())
        self._password = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]

    def __enter__(self) -> Self:
        (self._folder / "password").write_text(self._password)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        login = ("--auth=scram-sha-256", "--username=rig", "--pwfile=password")
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", *login)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        # A zone far from UTC shows up any time that is read without its zone.
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c timezone=Asia/Shanghai"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self) -> None:
        """As in a crash: no checkpoint, and open transactions are cut off."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self, encoding: str = "UTF8") -> str:
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgresql://rig:{self._password}@127.0.0.1:{self._port}/{database}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
