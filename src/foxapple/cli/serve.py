"""``foxapple`` and ``foxapple serve``."""

from collections.abc import Callable
from typing import Annotated

from foxapple.cli import output
from foxapple.cli.flags import Database, number, option


def _server(open_browser: bool) -> Callable[..., None]:
    def command(
        share: Annotated[bool, option("--share")] = False,
        public_url: Annotated[str | None, option("--public-url", "URL")] = None,
        host: Annotated[str | None, option("--host", "H")] = None,
        port: Annotated[str | None, option("--port", "N")] = None,
        db: Database = None,
    ) -> None:
        chosen = None if port is None else number("--port", port, 0, 65535)
        from foxapple.web import serve

        serve(
            host=host,
            port=chosen,
            db=db,
            share=share,
            public_url=public_url,
            open_browser=open_browser,
            lang=output.SPOKEN.get(),
        )

    return command


start = _server(open_browser=True)
serve = _server(open_browser=False)
