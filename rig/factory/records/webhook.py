"""Posting each record to a factory's own system."""

import hashlib
import hmac
from collections.abc import Sequence

import httpx

from rig.core.errors import BenchError
from rig.factory.records.delivery import Parcel
from rig.factory.records.rejections import RejectedError
from rig.web.client import web_address, web_client

# How often a record is sent before those behind it are tried, by whether the status blames the record or the moment.
_USUAL_PATIENCE, _MOST_PATIENCE = 5, 10
_PATIENCE = dict.fromkeys((400, 409, 410, 413, 415, 422), 1) | dict.fromkeys((408, 429, 502, 503, 504), _MOST_PATIENCE)


class Webhook:
    """A destination that gets one POST a record, in order, until it answers 2xx. Redirects are not followed."""

    batch = 1

    def __init__(self, url: str, secret: str = "", timeout_s: float = 10) -> None:
        self._url, self.name = web_address(url, "a webhook")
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
                cause = f"the webhook at {self.name} answered {status} to record {parcel.record.id}"
                raise RejectedError(cause, _PATIENCE.get(status, _USUAL_PATIENCE))

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def _post(self, body: bytes, headers: dict[str, str]) -> int:
        if self._client is None:
            self._client = web_client(self._timeout_s)
        try:
            with self._client.stream("POST", self._url, content=body, headers=headers) as response:
                return response.status_code  # the body, of whatever size, is left unread
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError) as error:
            # Some servers meet a record that is too large, or that crashes them, by hanging up.
            raise RejectedError(f"the webhook at {self.name} hung up: {error!r}", _MOST_PATIENCE) from error
        except httpx.HTTPError as error:
            raise BenchError(f"cannot reach the webhook at {self.name}: {error!r}") from error
