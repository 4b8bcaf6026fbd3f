"""The operations' host in the offline app: one device, no threads, and JSON text both ways.

It runs in the page's worker (``page/offline/worker.js``), which keeps its database's file.
"""

from foxapple.offline.host import Host

__all__ = ["Host"]
