"""Homework on /teach: set it, print it, and mark what comes back."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd
import streamlit as st
from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.core.formula import MAX_LENGTH, FormulaQuestion
from lsq.derivation.problems import PROBLEMS
from lsq.report.blocks import Equation
from lsq.report.files.homework import MAX_STUDENTS, Printer, roster
from lsq.teaching import course
from lsq.teaching.course import Stop
from lsq.teaching.homework import course_work, gradebook, marking
from lsq.teaching.homework.derivation_task import as_entered
from lsq.teaching.homework.own_data import from_table
from lsq.teaching.homework.tasks import faults_in_data
from lsq.ui import buttons, text
from lsq.ui.component import mount
from lsq.ui.homework import amend
from lsq.ui.session import cached, lang, log, preferences, reason, t, visit
from lsq.ui.widgets import bound, one_of, with_index
from lsq.views.derivation.asking import given, question
from lsq.views.maths import Maths
from lsq.views.shell.sharing import homework_link
from lsq.workspace.homework import MAX_TITLE, MOST_OF_A_KIND, NUMERICAL_KINDS, TYPED, Assignment, TaskKind, one_line

_COUNTED_KINDS = [kind for kind in MOST_OF_A_KIND if kind not in ("derive", *NUMERICAL_KINDS)]
_SUGGESTED = Assignment("", (*_COUNTED_KINDS, "derive"))


def show() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _set()
    with right:
        book = _take_in()
    if book:
        _marks(book)


def _draft() -> Assignment:
    return visit().work.homework.draft or _SUGGESTED


def _redraft(**changes: object) -> None:
    amend(lambda now: replace(now, draft=replace(_draft(), **changes)))


def _recount(kind: TaskKind, count: int) -> None:
    amend(lambda now: replace(now, draft=_draft().with_count(kind, count)))


def _choose_problem(name: str) -> None:
    amend(lambda now: replace(now, draft=_draft().deriving(name)))


def _set() -> None:
    draft = _draft()
    text.section(t("homework.set"))
    title = bound("homework-title", draft.title, lambda typed: _redraft(title=one_line(typed)))
    st.text_input(t("homework.title"), max_chars=MAX_TITLE, placeholder=t("homework.title_example"), **title)
    kinds = {"questions": t("homework.tasks"), "course": t("course.title")}
    choice = one_of("homework-what", kinds, "course" if draft.course else "questions", _choose_what)
    st.segmented_control(t("homework.what"), required=True, **choice)
    if draft.course:
        _set_course(Assignment(draft.title, (), course=draft.course))
    else:
        _set_questions(draft)


def _choose_what(kind: str) -> None:
    _redraft(course=course.WHOLE if kind == "course" else "")


def _set_course(assignment: Assignment) -> None:
    try:
        first, last = course_work.ends_of(assignment.course)
        limits = course_work.limits()
        with st.container(horizontal=True):
            _pick_stop("from", limits, first, lambda stop: course_work.part_between(stop, last))
            _pick_stop("to", limits[limits.index(first) :], last, lambda stop: course_work.part_between(first, stop))
        count = len(course_work.task_stops(assignment))
    except DataError as error:
        text.paragraph(reason(error), "fault")
        return
    text.paragraph(t("homework.course_set", count=count, scheme=t("homework.course_scheme")), "quiet")
    _link(assignment, t("homework.course_link"))


def _pick_stop(end: str, stops: Sequence[Stop], chosen: Stop, part_with: Callable[[Stop], str]) -> None:
    named = {stop.name: stop for stop in stops}
    labels = {stop.name: course.label(stop, t) for stop in stops}
    choice = one_of(f"homework-{end}", labels, chosen.name, lambda name: _redraft(course=part_with(named[name])))
    st.selectbox(t(f"homework.course_{end}"), filter_mode=None, **with_index(choice))


def _set_questions(draft: Assignment) -> None:
    whose = [] if draft.data and draft.numerical else [t("homework.own_data_each")]
    text.paragraph(t("report.space").join([*whose, t("homework.set_lead")]), "quiet")
    text.paragraph(t("homework.how_many"))
    with st.container(horizontal=True):
        for kind in _COUNTED_KINDS:
            labels = {count: str(count) for count in range(MOST_OF_A_KIND[kind] + 1)}
            choice = one_of(f"homework-{kind}", labels, draft.tasks.count(kind), partial(_recount, kind))
            st.segmented_control(t(f"practice.kind_{kind}"), required=True, **choice)
    data_fit = _numerical(draft)
    if _derivation(draft) and data_fit and _link(draft, t("homework.link")):
        with st.expander(t("homework.paper")):
            _print(Printer(draft, preferences().notation, lang()))


def _link(draft: Assignment, lead: str) -> bool:
    """Returns whether there is one yet."""
    heard = log().last
    if not (draft.can_be_set and heard):
        text.paragraph(t("homework.untitled" if draft.course else "homework.incomplete"), "quiet")
        return False
    link = homework_link(visit(), heard.here, draft)
    text.paragraph(lead)
    st.container(key="homework-link").code(link.url, language=None, wrap_lines=True)
    if link.note:
        text.paragraph(t("homework.link_local"), "quiet")
    return True


def _choose_numerical(kinds: Sequence[TaskKind]) -> None:
    amend(lambda now: replace(now, draft=_draft().with_numerical(kinds)))


def _numerical(draft: Assignment) -> bool:
    """The exam questions, and whose data they are on. Returns whether those data can carry them."""
    labels = {kind: t(f"practice.kind_{kind}") for kind in NUMERICAL_KINDS}
    choice = one_of("homework-numerical", labels, list(draft.numerical), _choose_numerical)
    st.multiselect(t("homework.numerical"), placeholder=t("homework.no_derivation"), filter_mode=None, **choice)
    if draft.numerical:
        _own_data(draft)
    faults = faults_in_data(draft)
    for kind, error in faults.items():
        text.paragraph(t("homework.cannot_carry", kind=t(f"practice.kind_{kind}"), reason=reason(error)), "fault")
    return not faults


def _own_data(draft: Assignment) -> None:
    """A copy is taken, so that a later drag does not make another homework."""
    table, refusal = None, ""
    try:
        table = from_table(visit().work.document.table)
    except DataError as error:
        refusal = reason(error)
    switch = bound("homework-own-data", bool(draft.data), lambda is_on: _redraft(data=table if is_on else None))
    st.checkbox(t("homework.own_data"), disabled=not (table or draft.data), **switch)
    if not (data := draft.data):
        text.paragraph(refusal, "quiet")
        return
    text.paragraph(t("homework.own_data_note", count=len(data.x), x=data.x_name, y=data.y_name), "quiet")
    if table and table != data:
        st.button(t("homework.copy_again"), key="homework-copy", on_click=partial(_redraft, data=table))


def _derivation(draft: Assignment) -> bool:
    """The menu, and the question as students will see it. Returns whether that can be set."""
    labels = {problem.name: t(f"problem.name_{problem.name}") for problem in PROBLEMS}
    labels = {"": t("homework.no_derivation"), **labels, TYPED: t("homework.typed")}
    choice = one_of("homework-problem", labels, draft.problem if draft.has_derivation else "", _choose_problem)
    st.selectbox(t("practice.kind_derive"), **with_index(choice))
    if draft.problem == TYPED:
        model = bound("homework-model", draft.model, lambda typed: _redraft(model=typed.strip()))
        st.text_input(t("homework.model"), max_chars=MAX_LENGTH, placeholder="y = a*x + b*x^2", **model)
        if not draft.model:
            text.paragraph(t("homework.no_model"), "quiet")
            return False
    try:
        problem = as_entered(draft)
    except DataError as error:
        _ask_about_model(error)
        return False
    if draft.has_derivation:
        mount(Maths("homework-question", [Equation(question(visit(), problem), given(visit(), problem))]))
    return True


def _ask_about_model(error: DataError) -> None:
    text.paragraph(reason(error), "fault")
    with st.container(horizontal=True):
        for k, offer in enumerate(error.offers if isinstance(error, FormulaQuestion) else []):
            st.button(text.markdown_text(offer), key=f"homework-offer-{k}", on_click=partial(_redraft, model=offer))


def _print(printer: Printer) -> None:
    """In a form, so that a download is never of the list as it was before the last few lines."""
    with st.form("roster", border=False):
        typed = st.text_area(t("homework.numbers"), key="homework-numbers", max_chars=100 * MAX_STUDENTS)
        is_asked = st.form_submit_button(t("homework.make"), key="make-sheets")
    if not (typed or is_asked):
        return
    try:
        students = roster(typed)
    except DataError as error:
        text.paragraph(reason(error), "fault")
        return
    text.paragraph(t("homework.print_note", count=len(students), first=excerpt(", ".join(students), 40)), "quiet")
    with st.container(horizontal=True):
        for name, make in (("sheets", printer.sheets), ("key", printer.key)):
            file = f"{name}-{printer.assignment.code}.html"
            buttons.download(t(f"homework.{name}"), f"download-{name}", file, partial(make, students))


def _take_in() -> marking.Gradebook | None:
    text.section(t("homework.mark"), t("homework.mark_lead"))
    files = st.file_uploader(t("homework.drop"), key="hand-ins", accept_multiple_files=True)
    if not files:
        return None
    uploaded = [file.file_id for file in files]
    try:
        pile = cached(uploaded, lambda: marking.read_hand_ins((file.name, file.getvalue()) for file in files))
    except DataError as error:
        text.paragraph(reason(error), "fault")
        return None
    if not pile.assignments:
        text.paragraph(reason(DataError("no_hand_ins")), "fault")
        _set_aside(pile.unread)
        return None
    assignment = _chosen(pile.assignments)
    # Streamlit can stop a page only when it draws, so the bar also ends the marking once the teacher has left.
    bar = st.empty()
    tell = partial(bar.progress, text=t("homework.marking"))
    book = cached((uploaded, assignment), lambda: marking.gradebook(pile, assignment, tell))
    bar.empty()
    text.paragraph(gradebook.summary(book, t), "notice")
    file = f"gradebook-{assignment.code}.csv"
    csv = gradebook.as_csv(book, t)
    st.download_button(t("homework.gradebook"), csv, file, "text/csv", "gradebook", type="primary", on_click="ignore")
    _set_aside(book.set_aside)
    slips = gradebook.commonest_slips(book, preferences().notation, lang())
    _listing("homework.slips", ("homework.students", "homework.slip"), slips)
    return book


def _chosen(assignments: list[Assignment]) -> Assignment:
    if len(assignments) == 1:
        return assignments[0]
    labels = {assignment: gradebook.described(assignment, t) for assignment in assignments}
    return st.selectbox(t("homework.which"), assignments, format_func=labels.__getitem__)


def _marks(book: marking.Gradebook) -> None:
    headings, *rows = gradebook.marks(book, t)
    text.section(t("homework.course_marks" if book.assignment.course else "homework.marks"))
    text.table(pd.DataFrame(rows, columns=headings))


def _set_aside(files: list[marking.UncountedFile]) -> None:
    _listing("homework.set_aside", ("homework.file", "homework.why"), gradebook.reasons(files, lang()))


def _listing(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        text.section(t(title))
        text.table(pd.DataFrame(rows, columns=list(map(t, headings))), "prose")
