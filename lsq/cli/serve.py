"""`lsq`: run the app."""

import argparse
from pathlib import Path

from lsq.locales import say


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help=say("en", "cli.port"))
    parser.add_argument("--no-browser", action="store_true", help=say("en", "cli.no_browser"))


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(say("en", "cli.bad_port"))
    return int(text)


def run(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    # A wheel carries app.py, pages/ and .streamlit/ in lsq/site; a checkout has them beside lsq.
    package = Path(__file__).parents[1]
    site = package / "site" if (package / "site").is_dir() else package.parent
    settings = {"server.address": "127.0.0.1", "browser.gatherUsageStats": False, "server.headless": options.no_browser}
    if options.port:
        settings["server.port"] = options.port
    cli.main(["run", str(site / "app.py"), *(f"--{name}={value}" for name, value in settings.items())], prog_name="lsq")
