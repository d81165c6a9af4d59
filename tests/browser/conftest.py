import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        if not path:
            pytest.skip(chromium.NONE)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a path in a browser profile of its own."""
    contexts = []

    def visit(path="/", on=server, **options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, "locale": "en-US"} | options))
        return Student(contexts[-1], on.url).open(path)

    yield visit
    for context in contexts:
        context.close()
