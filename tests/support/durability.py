"""Killing stations and filling their disk. Each check gives what it found wrong."""

import random
import time
from collections import Counter
from pathlib import Path

from rig.factory.records.store import Store
from tests.support.station_process import is_good, kill, start


def violations(file: Path, shown: dict[str, str]) -> list[str]:
    with Store(file) as store:
        stored = {each.id: each for each in store.summaries()}
        with store.database.reading() as connection:
            integrity = connection.exec_driver_sql("PRAGMA integrity_check").scalar()
            whole = connection.exec_driver_sql("SELECT count(*) FROM details").scalar() == len(stored)
    found = [] if integrity == "ok" and whole else [f"the store is damaged: {integrity}"]
    for record_id, outcome in shown.items():
        if record_id not in stored or stored[record_id].outcome != outcome:
            found.append(f"{outcome} was shown for {record_id}, but is not stored")
    return found + [f"false PASS: {r.serial}" for r in stored.values() if r.outcome == "PASS" and not is_good(r.serial)]


def kills(folder: Path, count: int) -> list[str]:
    chance, found = random.Random(1), []
    shown: dict[Path, dict[str, str]] = {}
    for number in range(count):
        file = folder / f"killed-{number // 5}.db"  # a new one now and then, so that kills also land in its creation
        whole = number % 5 in (2, 4)  # these run a plan in a child pytest; the others write records flat out
        child = start(file, f"K{number}", *["--whole"] * whole)
        time.sleep(chance.uniform(0, 0.6 if whole or file not in shown else 0.2))
        shown.setdefault(file, {}).update(kill(child))
        found += violations(file, shown[file])
    outcomes: Counter[str] = Counter()
    for file in shown:
        with Store(file) as store, store.database.reading() as connection:
            outcomes.update(str(each.outcome) for each in store.summaries())
            if connection.exec_driver_sql("SELECT count(*) FROM runs").scalar():
                found.append(f"a run in {file.name} is stuck")
    print(f"{count} kills: {sum(map(len, shown.values()))} verdicts shown; stored {dict(outcomes)}")
    return found


def full_disk(folder: Path, *options: str) -> list[str]:
    """Twice, because the second start is on a disk that is already full."""
    file, found = folder / "full.db", []
    shown: dict[str, str] = {}
    for name in ("F1", "F2"):
        with start(file, name, *options) as child:
            shown |= {line.split()[0]: line.split()[1] for line in child.stdout or ()}
        if child.returncode != 3:
            found.append(f"the station ended with status {child.returncode}, not as trouble with the bench")
        found += violations(file, shown)
    print(f"full disk: {len(shown)} verdicts shown before it filled")
    return found if shown else ["no verdict was shown, so nothing was proved"]
