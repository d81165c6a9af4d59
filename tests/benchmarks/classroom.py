"""One process and a class of students, over real websockets on loopback.

LSQ_BENCH_MINUTES sets the length of every run, LSQ_BENCH_STUDENTS the size of the class (200), and LSQ_BENCH_RUNS
which runs are made ("board derivation report beyond iterations beside").
"""

import asyncio
import json
import os
import random
import time
from math import exp
from statistics import median
from typing import NamedTuple

import psutil
from msgspec.structs import replace
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from lsq.derivation.problems import steps
from lsq.tables.table import MAX_ROWS, Table
from lsq.workspace import saved
from lsq.workspace.document import Document, Model
from lsq.workspace.state import Workspace
from tests.benchmarks.figures import percentile, print_head, print_row
from tests.browser.server import Server
from tests.session.test_delivery import whole_table

PERIOD = 5
STUDENTS = int(os.environ.get("LSQ_BENCH_STUDENTS", "200"))


class Run(NamedTuple):
    name: str
    page: str
    queries: tuple[str, ...] = ("",)
    stored: str | None = None
    """Each student's work, if not the opening table."""
    minutes: float = 1
    has_large_neighbour: bool = False
    reads: bool = False
    """Whether each student scrolls down to the Gauss–Newton iterations after every edit."""


def stored_work(rows, model, predictors=1, **roles):
    """A noisy decay. After x and y come a column of σ for each of `roles`, and any further predictors."""
    rng = random.Random(0)
    x = [1 + 5 * (row + rng.random()) / rows for row in range(rows)]
    columns = {"x": x, "y": [9 * exp(-value / 3) + rng.gauss(0, 0.1) for value in x]}
    columns |= {role: [rng.uniform(0.05, 0.2) for _ in x] for role in roles}
    columns |= {f"p{k}": [rng.uniform(1, 6) for _ in x] for k in range(1, predictors)}
    table = Table.of((name, [f"{value:.4f}" for value in values]) for name, values in columns.items())
    return saved.save(Workspace(Document(replace(table, **roles), model=model))).decode()


class Browser:
    """Speaks the edit log as web/store.js does."""

    def __init__(self, socket, page, query):
        self.socket, self.page, self.query, self.count = socket, page, query, 0
        self.widget = self.payload = self.walk = None
        self.misses = 0

    async def rerun(self, gesture=None, stored=None):
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self.page, self.query
        if self.widget:
            self.count += bool(gesture)
            gestures = [{"number": self.count, "action": gesture}] if gesture else []
            log = {"token": self.payload["token"], "client": "c", "gestures": gestures, "stored": stored}
            log["misses"] = self.misses
            state.widget_states.widgets.add(id=self.widget, json_value=json.dumps({"log": log}))
        await self.socket.send(message.SerializeToString())
        has_missed = False
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv())
            element = reply.delta.new_element
            assert not element.HasField("exception"), element.exception.message
            if element.bidi_component.id.endswith("walk-iterations"):
                self.walk = json.loads(element.bidi_component.bytes)
            if element.bidi_component.id.endswith("view-shell"):
                payload = json.loads(element.bidi_component.bytes)["payload"]
                known = (self.payload["columns"] if self.payload else {}) | payload["columns"]
                if has_missed := not known.keys() >= set(payload["record"]["columns"]):
                    continue
                payload["columns"] = {name: known[name] for name in payload["record"]["columns"]}
                payload["table"] = whole_table(payload["table"], known) if payload["table"] else self.payload["table"]
                self.widget, self.payload = element.bidi_component.id, payload
            # A slow fit ends its run early, and the page is whole only after the next.
            if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
        if has_missed:
            self.misses += 1
            await self.rerun()


async def student(url, page, query, seconds, number, waits, stored=None, period=PERIOD, reads=False):
    """Returns how many edits were lost, or showed another student's value."""
    rng, lost = random.Random(number), 0
    await asyncio.sleep(rng.uniform(0, 3 * period))
    async with connect(
        url, subprotocols=["streamlit"], max_size=None, proxy=None, open_timeout=60, ping_interval=None
    ) as socket:
        browser = Browser(socket, page, query)
        await browser.rerun()
        await browser.rerun({"type": "arrive", "query": query, "afresh": True} if query else None, stored)
        cells, start = list(browser.payload["table"]["cells"]["y"]), time.perf_counter()
        first = list(cells)
        for turn in range(int(seconds / period)):
            await asyncio.sleep(max(0, start + period * (turn + rng.random()) - time.perf_counter()))
            row = rng.randrange(5)
            cells[row] = f"{float(first[row]) + rng.uniform(-0.5, 0.5):.2f}"
            sent = time.perf_counter()
            await browser.rerun([{"type": "put", "rows": [[row, {"y": cells[row]}]]}])
            if reads:
                await browser.rerun({"type": "unfold", "name": "iterations", "choice": browser.walk["ticket"]})
                assert browser.walk["frames"]
            waits.append(time.perf_counter() - sent)
            lost += (
                browser.payload["table"]["cells"]["y"] != cells or browser.payload["acknowledged"]["c"] != browser.count
            )
    return lost


async def lecture(server, run, minutes):
    url, waits, memory = server.url.replace("http", "ws") + "/_stcore/stream", [], []
    process = psutil.Process(server.process.pid)
    # A running server has already loaded what the page needs.
    for query in run.queries:
        await student(url, run.page, query, 1 / 32, -1, [], run.stored, period=1 / 64, reads=run.reads)
    queries = (run.queries[k % len(run.queries)] for k in range(STUDENTS))
    tasks = [
        student(url, run.page, query, 60 * minutes, k, waits, run.stored, reads=run.reads)
        for k, query in enumerate(queries)
    ]
    if run.has_large_neighbour:
        tasks.append(student(url, "report", "", 60 * minutes, -1, [], stored_work(MAX_ROWS, Model(), sigma=2)))
    everyone, busy = asyncio.gather(*tasks), sum(process.cpu_times()[:2])
    while not everyone.done():
        await asyncio.wait([everyone], timeout=60)
        memory.append(process.memory_info().rss // 2**20)
    cpu = (sum(process.cpu_times()[:2]) - busy) / len(waits)
    return waits, sum(await everyone), memory, cpu


def main():
    typed = Model(kind="formula", curve="A*exp(-x/tau)")
    runs = {
        "board": Run("`/`", "", minutes=10),
        "derivation": Run("`/derivation`", "derivation", tuple(f"step={name}" for name in steps())),
        "report": Run("`/report`", "report"),
        "beyond": Run(f"`/beyond`, with `{typed.curve}`", "beyond", stored=stored_work(8, typed)),
        "iterations": Run("The same, reading the iterations", "beyond", stored=stored_work(8, typed), reads=True),
        "beside": Run(f"`/`, beside one student editing {MAX_ROWS:,} rows on `/report`", "", has_large_neighbour=True),
    }
    print_head("Page", "Students", "Edits", "Lost", "Median", "p95", "CPU an edit", "Memory each minute, MB")
    for name in os.environ.get("LSQ_BENCH_RUNS", " ".join(runs)).split():
        run = runs[name]
        minutes = float(os.environ.get("LSQ_BENCH_MINUTES", run.minutes))
        with Server() as server:
            waits, lost, memory, cpu = asyncio.run(lecture(server, run, minutes))
        times = (f"{1000 * value:.0f} ms" for value in (median(waits), percentile(waits, 0.95), cpu))
        print_row(run.name, STUDENTS, f"{len(waits):,}", lost, *times, ", ".join(map(str, memory)))
