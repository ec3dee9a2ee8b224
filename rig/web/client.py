"""Asking a factory's own server."""

import ssl
from functools import cache

import httpx

from rig.core.errors import InputError


def web_address(typed: str, whose: str) -> tuple[httpx.URL, str]:
    """The address, and a name for it in messages. That leaves out the path and query, which often hold a token."""
    try:
        url = httpx.URL(typed)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise InputError(f"{whose}'s address looks like https://host/path")
    return url, f"{url.scheme}://{url.netloc.decode()}"


def web_client(timeout_s: float) -> httpx.Client:
    """It uses no proxy, and follows no redirect."""
    return httpx.Client(verify=_certificates(), trust_env=False, timeout=timeout_s)


@cache
def _certificates() -> ssl.SSLContext:
    """The system's, since a factory often has its own authority."""
    return ssl.create_default_context()
