"""``foxapple`` and ``foxapple serve``."""

from functools import partial

from foxapple.cli import output
from foxapple.cli.command import Command, Option
from foxapple.cli.flags import DATABASE, number


def serve(
    open_browser: bool,
    share: bool = False,
    public_url: str | None = None,
    host: str | None = None,
    port: str | None = None,
    db: str | None = None,
    site: str | None = None,
) -> None:
    chosen = None if port is None else number("--port", port, 0, 65535)
    from foxapple import web

    web.serve(
        host=host,
        port=chosen,
        db=db,
        site=site,
        share=share,
        public_url=public_url,
        open_browser=open_browser,
        lang=output.SPOKEN.get(),
    )


_FLAGS = [
    Option("--share"),
    Option("--public-url", "URL"),
    Option("--host", "H"),
    Option("--port", "N"),
    DATABASE,
    Option("--site", "DIR"),
]
START = Command("", partial(serve, open_browser=True), _FLAGS, ["--share", "play --help"])
SERVE = Command(
    "serve",
    partial(serve, open_browser=False),
    _FLAGS,
    ["serve --port 8080 --db sqlite:///games.db"],
)
