"""uvicorn's fast HTTP parser, made to give up on headers that never end.

httptools has no limit of its own. uvicorn's other parser, h11, has one, but makes each request
cost more, as it is written in Python.
"""

from __future__ import annotations

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64_000


class BoundedParser(HttpToolsProtocol):
    """The guard refuses oversized headers that do end."""

    _held = 0
    """Bytes received since a request last got anywhere."""

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
