"""Putting a station together: its slots, hooks, forwarders and pages."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

from fastapi import FastAPI

from rig.bench.actuator.fixture import has_lid, wait_for_lid
from rig.bench.file import read_bench
from rig.core.face import Face
from rig.core.signals import always
from rig.factory.plan import Plan
from rig.factory.records.central import CentralStore
from rig.factory.records.delivery import Destination, Forwarder
from rig.factory.records.store import Store
from rig.factory.records.webhook import Webhook
from rig.factory.station.app import create_app
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.hooks import Hooks
from rig.factory.station.operator import operator_router
from rig.factory.station.settings import Settings
from rig.factory.station.slot import LidWait, Slot
from rig.harness.target import Target
from rig.web.access import Login


@contextmanager
def open_station(
    settings: Settings,
    plan: Plan,
    target: Target,
    face: Face,
    store: Store,
    samples: Sequence[tuple[str, str]] = (),
) -> Iterator[tuple[FastAPI, Dispatcher]]:
    """Ready for the first scan, and yet to be served. Leaving it switches every unit off, and records its test."""
    login = Login.from_environment()
    with ExitStack() as stack:
        forwarders = [stack.enter_context(Forwarder(store, each)) for each in _destinations(settings)]
        hooks = stack.enter_context(Hooks(settings, store))
        slots = [
            Slot(name, settings, plan, store, target, attended=True, lid=_lid(settings, name, face), then=hooks.follow)
            for name in settings.slots
        ]
        desk = Dispatcher(settings, store, slots, hooks)
        app = create_app(
            store,
            settings=settings,
            users=desk.users,
            operator=operator_router(desk, face, samples),
            login=login,
            forwarders=forwarders,
            faces={plan.product: face},
        )
        stack.enter_context(always(lambda: _close(slots)))
        with ThreadPoolExecutor(len(slots)) as pool:
            list(pool.map(lambda slot: slot.worker.prepare(), slots))
        yield app, desk


def _lid(settings: Settings, slot: str, face: Face) -> LidWait | None:
    bench = read_bench(settings.slots[slot])
    return partial(wait_for_lid, bench, face, open_first=settings.reopen_lid) if has_lid(bench) else None


def _close(slots: list[Slot]) -> None:
    for slot in slots:
        slot.finish_up()
    for slot in slots:
        slot.close()


def _destinations(settings: Settings) -> list[Destination]:
    destinations: list[Destination] = [CentralStore(settings.forward)] if settings.forward else []
    if settings.webhook:
        destinations.append(Webhook(settings.webhook, os.environ.get("RIG_WEBHOOK_SECRET", "")))
    return destinations
