"""`lsq fit`, as a whole process under a 2 GB cap; and the app at its row limit."""

import random
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

import xlsxwriter
from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import print_head, print_row
from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server


def table(count):
    rng = random.Random(0)
    return "t (s),d (m)\n" + "".join(f"{k / 100:.2f},{0.3 * k + rng.gauss(0, 50):.3f}\n" for k in range(count))


def far_corner(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_048_575, 16_383, 1)


INPUTS = {
    "10,000 rows": lambda path: path.write_text(table(10_000)),
    "100,000 rows": lambda path: path.write_text(table(100_000)),
    "100,000 rows, decimal commas": lambda path: path.write_text(table(100_000).translate({44: ";", 46: ","})),
    "100,000 rows of timestamps": lambda path: path.write_text(
        "".join(f"{datetime.fromtimestamp(1e9 + 60 * k)},{k % 97}\n" for k in range(100_000))
    ),
    "1,000,000 rows": lambda path: path.write_text("1,2\n" * 1_000_000),
    "21 MB": lambda path: path.write_text("1" * 22_000_000),
    "One row of 10,000,000 cells": lambda path: path.write_text("1," * 10_000_000),
    "1,000 columns in 20 MB": lambda path: path.write_text(("1," * 999 + "1\n") * 10_000),
    "240 columns of decimal commas in 19 MB": lambda path: path.write_text(("1,5;" * 239 + "1,5\n") * 20_000),
    "20,000,000 blank lines": lambda path: path.write_text("\n" * 20_000_000),
    "Workbook with a cell at XFD1048576": far_corner,
}


def run(path):
    # A fresh, small parent, since a child's peak memory starts from its parent's.
    program = """if True:
        import resource, subprocess, sys, time
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        start = time.perf_counter()
        code = subprocess.run(sys.argv[1:], capture_output=True).returncode
        print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, code)
    """
    command = [sys.executable, "-c", program, Path(sys.executable).with_name("lsq"), "fit", path, "--json"]
    return tuple(map(float, subprocess.check_output(command).split()))


def timed(action):
    start = time.perf_counter()
    action()
    return f"{time.perf_counter() - start:.2f} s"


def main():
    print_head("Input", "Outcome", "Time, in five runs", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        for name, write in INPUTS.items():
            write(path)
            seconds, memory, codes = zip(*(run(path) for _ in range(5)))
            outcome = " or ".join({{0: "fitted", 2: "refused"}.get(code, "CRASHED") for code in codes})
            print_row(name, outcome, f"{min(seconds):.1f} to {max(seconds):.1f} s", f"{max(memory):.0f} MB")
    print()
    print_head("In the app, 20,000 rows", "Time")
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        student = Student(browser.new_context(viewport=DESKTOP), server.url).open("/data")
        print_row("Upload to preview", timed(lambda: student.upload("big.csv", table(20_000).encode())))
        student.use_data().cell(0, "y").fill("7")
        print_row("Edit a cell", timed(lambda: (student.page.keyboard.press("Enter"), student.settle())))
        student.go("Derivation")
        print_row("Next step", timed(lambda: student.next_step()))
