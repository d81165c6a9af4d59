"""The `lsq` command."""

import argparse
from pathlib import Path

from lsq.locales import say


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="lsq", description=say("en", "cli.about"))
    parser.add_argument("--port", type=_port, metavar="N", help=say("en", "cli.port"))
    parser.add_argument("--no-browser", action="store_true", help=say("en", "cli.no_browser"))
    options = parser.parse_args(arguments)
    _serve(options.port, options.no_browser)


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(say("en", "cli.bad_port"))
    return int(text)


def _serve(port: int | None, no_browser: bool) -> None:
    from streamlit.web import cli

    # A wheel carries app.py, pages/ and .streamlit/ in lsq/site; a checkout has them beside lsq.
    package = Path(__file__).parent
    site = package / "site" if (package / "site").is_dir() else package.parent
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", f"--server.headless={no_browser}"]
    cli.main(["run", str(site / "app.py"), *flags, *([f"--server.port={port}"] if port else [])], prog_name="lsq")
