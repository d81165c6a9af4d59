"""Find a Chromium. Run as a module, install Playwright's if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NONE = "No Chromium could be found or installed. Install Chromium or Chrome, or set LSQ_CHROMIUM to its path."
NAMES = (
    "chromium-headless-shell",  # It takes half the time of the whole browser.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find(playwright):
    candidates = [os.environ.get("LSQ_CHROMIUM"), *map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not find(playwright):
            print(NONE, "The browser tests will be skipped.", file=sys.stderr)
