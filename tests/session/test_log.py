from fractions import Fraction

import pytest

from lsq.session.log import Log


def send(log, *gestures, client="a", first=1):
    log.receive({"token": log.token, "client": client, "gestures": list(enumerate(gestures, first))})


def put(row, **cells):
    return [{"type": "put", "rows": [[row, cells]]}]


def test_a_resent_gesture_is_applied_once():
    log = Log()
    send(log, put(0, y="7"), "undo")
    send(log, put(0, y="7"), "undo", put(99, x="6", y="1.20"))
    assert log.work.table.column("y").cells == (*"24545", "1.20")
    assert log.acknowledged == {"a": 3}


def test_a_message_for_another_session_is_ignored():
    log = Log()
    log.receive({"token": "old", "client": "a", "gestures": [[1, [{"type": "clear"}]]]})
    assert len(log.work.table.ids) == 5


def test_undo_goes_back_a_hundred_gestures_and_leaves_settings_alone():
    log = Log()
    send(log, *(put(0, y=str(k)) for k in range(120)), [{"type": "set", "settings": {"step": "7"}}], *["undo"] * 200)
    assert (log.work.table.column("y").cells[0], log.work.settings.step) == ("19", "7")


def test_each_button_zeroes_its_own_derivative():
    log = Log()
    send(log, [{"type": "flatten", "along": "slope"}])
    assert (log.work.line.intercept, log.work.line.slope) == (1, Fraction(51, 55))
    send(log, [{"type": "flatten", "along": "intercept"}], first=2)
    assert log.work.line.at(3) == 4
    send(log, [{"type": "flatten", "along": "both"}], first=3)
    assert (log.work.line.intercept, log.work.line.slope) == (Fraction(11, 5), Fraction(3, 5))


def link(query, afresh=True):
    return {"query": query, "afresh": afresh}


def test_a_link_applies_once_and_a_return_gives_only_its_place():
    log = Log()
    send(log, link("x=1,2e+1&y=3,4&lang=ja"), put(0, y="9"))
    send(log, link("x=1,2e+1&y=3,4&lang=ja"), put(0, y="9"), link("x=1&y=1&lang=en&step=4", afresh=False))
    assert (log.work.table.points.x, log.work.table.points.y) == ([1, 20], [9, 4])
    assert (log.work.settings.lang, log.work.settings.step) == ("ja", "4")


@pytest.mark.parametrize("query", ["x=1,2", "x=1,a&y=1,2", "x=1&y=1&step=99"])
def test_a_damaged_link_changes_nothing(query):
    log = Log()
    send(log, link(query))
    assert log.work == Log().work
    assert "could not be opened" in str(log.refusal)


@pytest.mark.parametrize(
    "gestures",
    [
        [[{"type": "clear"}]],
        [link("example=cars")],
        [[{"type": "put", "rows": [[0, {"y": "1"}], [1, {"y": "1"}]]}]],
        [[{"type": "predict"}], [{"type": "restart"}]],
    ],
)
def test_whatever_replaces_own_work_hands_it_to_the_browser(gestures):
    log = Log()
    send(log, put(0, y="7"), put(1, y="8"), *gestures)
    assert [work.table.column("y").cells for work in log.replaced] == [tuple("78545")]


def test_an_untouched_example_and_added_rows_replace_nothing():
    log = Log()
    send(log, link("example=cars"), put(0, y="7"), [{"type": "put", "rows": [[90, {"y": "1"}], [91, {"y": "1"}]]}])
    assert log.replaced == []


def test_a_refusal_is_not_lost_behind_a_later_gesture():
    log = Log()
    send(log, put(0, y="9" * 3000), put(1, y="9"))
    assert "2,000 characters" in str(log.refusal)
