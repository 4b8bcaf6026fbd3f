"""The links that square codes carry from paper into the app."""

import re
from urllib.parse import quote

from foxapple.core import errors


def read_public_url(value: object) -> str:
    """Return the app's address. One copied from a browser loses the screen that was open."""
    url = value.strip().partition("#")[0].rstrip("/") if isinstance(value, str) else ""
    if len(url) > 200 or not re.fullmatch(r"(?i)https?://[^\s/?]+[^\s?]*", url):
        raise errors.OptionError("paper.error.url", value=errors.quote(value))
    return url


def link(url: str, *route: object) -> str:
    """Return the link to one of the page's screens."""
    return f"{url}/#/" + "/".join(quote(str(part), safe=",") for part in route)
