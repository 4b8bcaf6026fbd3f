"""The offline app, in which the page's requests are answered by Python in a browser's worker.

`host` is that Python, ``app/`` holds the browser's scripts, and `builder` makes the static site.
"""

from foxapple.offline.host import Host

__all__ = ["Host"]
