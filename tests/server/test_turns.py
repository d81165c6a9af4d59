from contextlib import suppress
from threading import Thread

from lsq.server.turns import Turns


def started(turns, order):
    def run():
        with turns.take():
            order.append("second")

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread


def test_a_run_waits_for_the_one_before_even_if_that_fails():
    turns, order = Turns(longest=600), []
    with suppress(ZeroDivisionError), turns.take():
        second = started(turns, order)
        second.join(0.05)
        order.append("first")
        raise ZeroDivisionError
    second.join(60)
    assert order == ["first", "second"]


def test_nobody_waits_for_a_slow_run_to_finish():
    turns, order = Turns(), []
    with turns.take():
        started(turns, order).join(60)
        order.append("first")
    assert order == ["second", "first"]
