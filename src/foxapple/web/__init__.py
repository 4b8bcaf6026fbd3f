"""The HTTP and WebSocket server, and in ``static/`` the page."""

from foxapple.web.server import serve

__all__ = ["serve"]
