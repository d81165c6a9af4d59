"""Elsewhere a test may skip for want of a program. In CI that is a failure."""

import os

import pytest


def _refuse_skip(report):
    if os.environ.get("CI") and report.skipped:
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
