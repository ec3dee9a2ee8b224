"""Posting each record to a factory's own system."""

import hashlib
import hmac
import ssl
from collections.abc import Sequence

import httpx

from rig.core.errors import BenchError, InputError
from rig.factory.records.delivery import Parcel


class Webhook:
    """A destination that gets one POST a record, in order, until it answers 2xx. Redirects are not followed."""

    batch = 1

    def __init__(self, url: str, secret: str = "", timeout_s: float = 10) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host or (self._url.port or 0) > 65535:
            raise InputError("a webhook's address looks like https://host/path")
        # A path or query often holds a token.
        self.name = f"{self._url.scheme}://{self._url.netloc.decode()}"
        self.key = f"webhook {hashlib.sha256(url.encode()).hexdigest()}"
        self._secret, self._timeout_s = secret, timeout_s
        self._client: httpx.Client | None = None

    def still_has(self, record_id: str) -> bool:
        return True  # there is no way to ask

    def send(self, parcels: Sequence[Parcel]) -> None:
        for parcel in parcels:
            body = parcel.document.encode()
            headers = {"Content-Type": "application/json", "Idempotency-Key": parcel.record.id}
            if self._secret:
                headers["Rig-Signature"] = f"sha256={hmac.new(self._secret.encode(), body, 'sha256').hexdigest()}"
            if not 200 <= (status := self._post(body, headers)) < 300:
                raise BenchError(f"the webhook at {self.name} answered {status} to record {parcel.record.id}")

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def _post(self, body: bytes, headers: dict[str, str]) -> int:
        if self._client is None:
            # The system's certificates, since a factory often has its own authority; and no proxy.
            self._client = httpx.Client(verify=ssl.create_default_context(), trust_env=False, timeout=self._timeout_s)
        try:
            with self._client.stream("POST", self._url, content=body, headers=headers) as response:
                return response.status_code  # the body, of whatever size, is left unread
        except httpx.HTTPError as error:
            raise BenchError(f"cannot reach the webhook at {self.name}: {error!r}") from error
