"""The HTTP and WebSocket server."""

from foxapple.web.server import serve

__all__ = ["serve"]
