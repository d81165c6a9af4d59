"""The app behind nginx, at the addresses that docs/serving.md describes."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.benchmarks.first_visit import first_visit
from tests.browser.classes import join, start_room
from tests.browser.proxy import documented_https_block, nginx
from tests.browser.server import Server

# Over the 1 MB at which nginx and Starlette would each turn to a file. Its slope is 1.5.
LARGE = b"x,y,note\n1,2,a\n2,4,b\n3,5,c\n" + b"\n" * 1_090_000


def plain(location):
    return f"server {{ listen 8080; {location} }}"


def upload_and_share(visit, proxy):
    student = visit("/", on=proxy, ignore_https_errors=True).go("Data")
    assert student.upload("a.csv", LARGE).use_data().value("slope") == 1.5
    assert student.page.reload().ok and student.settle().value("slope") == 1.5
    link = student.press("share").part("link").input_value()
    assert link.startswith(proxy.url)
    assert visit(link.removeprefix(proxy.url), on=proxy, ignore_https_errors=True).column("y") == ["2", "4", "5"]
    assert student.open("/derivation?step=4").part("next-step").is_visible()
    assert all(url.startswith((proxy.url, "blob:", "data:")) for url in student.requests)
    expect(join(student, start_room(student)).part("waiting")).to_be_visible()


@pytest.mark.parametrize(
    ("block", "prefix"),
    [
        pytest.param(documented_https_block(), "/lsq", id="https, as documented"),
        pytest.param(plain("location /~/+/ { proxy_pass http://lsq/; }"), "/~/+", id="as on Community Cloud"),
        pytest.param(
            plain("""location / { proxy_pass http://lsq; proxy_set_header X-Forwarded-Host $host;
                proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $hop; }"""),
            "",
            id="a proxy that replaces Host",
        ),
    ],
)
def test_behind_a_proxy(visit, server, block, prefix):
    with nginx([server], block, prefix) as proxy:
        upload_and_share(visit, proxy)


def test_under_a_prefix_set_in_streamlit(visit, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_BASE_URL_PATH", "physics/lsq")
    keeps_prefix = documented_https_block().replace("/lsq/ { proxy_pass http://lsq/;", "/ { proxy_pass http://lsq;")
    with Server(prefix="/physics/lsq") as server, nginx([server], keeps_prefix, "/physics/lsq") as proxy:
        upload_and_share(visit, proxy)


def test_in_another_sites_frame(browser, server):
    with Server() as second, nginx([server, second], documented_https_block(), "/lsq") as proxy:
        frames = "".join(
            f'<iframe src="{proxy.url}/{page}?embed=true" width="1000" height="700"></iframe>' for page in ("data", "")
        )
        course = plain(f"location / {{ default_type text/html; return 200 '{frames}'; }}")
        with nginx([server], course) as site, browser.new_context(ignore_https_errors=True, locale="en-US") as context:
            page = context.new_page()
            page.goto(f"http://localhost:{site.port}")  # To a browser, a different site from 127.0.0.1.
            data, board = (page.frame_locator(f"iframe >> nth={k}") for k in range(2))
            expect(board.locator("[data-lsq=board]")).to_have_attribute("data-synced", "true")
            expect(board.locator("a:not([href^='#']):visible, [data-lsq=share]:visible")).to_have_count(0)
            data.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": LARGE})
            data.locator(".st-key-use button:visible").click()
            expect(data.locator("[data-lsq=slope]")).to_have_attribute("data-value", "1.5")
            expect(data.locator("[data-lsq=share]")).to_be_hidden()


def test_no_log_holds_a_links_data(visit):
    with Server() as server, nginx([server]) as proxy:
        visit("/?x=1,2&y=271828,314159", on=proxy)
        server.process.kill()
        server.process.wait()
        with pytest.raises(urllib.error.HTTPError, match="502"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{proxy.url}/?x=1,2&y=271828,314159")
        for log in (server.output, proxy.output):
            log.seek(0)
            assert "271828" not in log.read()


@pytest.mark.parametrize(("path", "limit"), [("/", 1_000_000), ("/report", 3_000_000)])
def test_a_first_visit_is_small(browser, server, path, limit):
    _, downloaded = first_visit(browser, server, path, rate=1e9, round_trip=0)
    assert 500_000 < downloaded < limit
