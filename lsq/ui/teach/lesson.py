"""Making a lesson of one's own."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.derivation.problems import LINE, problem_of
from lsq.session.addresses import open_saved
from lsq.session.commands import ShowSharing
from lsq.tables.examples import EXAMPLES
from lsq.teaching import own_lesson
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import reason, t, visit
from lsq.ui.widgets import bound, one_of, with_index
from lsq.views.buttons import PresentButton, room_button
from lsq.views.derivation import asking
from lsq.workspace.lesson_editor import NumberedItem, Outline
from lsq.workspace.lesson_plan import MAX_ITEMS, MAX_OPTIONS, MAX_PHRASE, MAX_POINTS, MAX_TEXT, Item, Plan, Question
from lsq.workspace.state import Workspace

_OPTIONS_AT_FIRST = 3


def show() -> None:
    plan = _plan()
    making, using = st.columns([2, 1], gap="large")
    with making:
        st.text_input(
            t("teach.name"),
            max_chars=MAX_PHRASE,
            placeholder=t("teach.untitled"),
            **bound("lesson-title", plan.title, lambda title: _change(partial(replace, title=title))),
        )
        _points(plan)
        text.section(t("teach.slides"), "" if plan.items else t("teach.no_slides"))
        _slides(_outline())
        _additions(_outline())
    with using:
        if plan.items:
            text.section(t("teach.use"), t("teach.use_lead"))
            mount(PresentButton(t("teach.present_own"), own=True))
            st.button(t("teach.send"), key="lesson-share", on_click=lambda: ShowSharing(True).perform(visit()))
            show_room()
        _opener(plan)


def _plan() -> Plan:
    return visit().work.plan or Plan()


def _change(change: Callable[[Plan], Plan]) -> None:
    def changed(work: Workspace) -> Workspace:
        """A run of this lesson ends, or its older copy would be offered in place of the edited one."""
        plan = change(_plan())
        is_running = work.progress and work.progress.plan == work.plan
        return replace(work, plan=None if plan == Plan() else plan, activity=None if is_running else work.activity)

    visit().change(changed)


def _outline() -> Outline:
    outline: Outline = st.session_state.get("lesson-outline", Outline()).following(_plan().items)
    st.session_state["lesson-outline"] = outline
    return outline


def _rearrange(change: Callable[..., Outline], *arguments: object) -> None:
    outline = st.session_state["lesson-outline"] = change(_outline(), *arguments)
    _change(partial(replace, items=outline.items))


def _points(plan: Plan) -> None:
    def choose(name: str) -> None:
        if name == "board":
            _change(partial(own_lesson.with_points_of, visit().work.document.table))
        elif name != "copied":
            _change(partial(replace, example=name, columns=None))

    labels = {"": t("teach.opening_points"), "board": t("teach.board_points", limit=MAX_POINTS)}
    if plan.columns:
        x, y = plan.columns
        labels["copied"] = t("data.label", x=excerpt(x.name), y=excerpt(y.name), rows=len(x.cells))
    labels |= {name: t(f"example.name_{name}") for name in EXAMPLES}
    chosen = "copied" if plan.columns else plan.example
    st.selectbox(t("teach.points"), **with_index(one_of("lesson-points", labels, chosen, choose)))


def _label(item: Item) -> str:
    if isinstance(item, Question):
        return t("teach.question" if item.options else "teach.prompt")
    kind, _, name = item.partition(":")
    if kind == "experiment":
        return t("teach.ready_experiment", name=t(f"teach.experiment_{name}"))
    if kind == "step":
        problem, label = problem_of(name), t(f"step.label_{name}")
        if problem is LINE:
            return t("teach.ready_step", name=label)
        return t("teach.ready_problem", problem=asking.title(visit(), problem), name=label)
    return t("teach.ready_view", name=t(f"minimum.{name}" if name in ("map", "surface") else f"minimum.name_{name}"))


def _slides(outline: Outline) -> None:
    """The slide that was removed last leaves a way back in its place."""
    rows = [partial(_slide, slide, position, len(outline.slides)) for position, slide in enumerate(outline.slides)]
    if outline.removals:
        last = outline.removals[-1]
        rows.insert(last.position, partial(_removed, last.slide, outline.is_full))
    for row in rows:
        with st.container(border=True, gap="small"):
            row()


def _slide(slide: NumberedItem, position: int, count: int) -> None:
    number = slide.number
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.paragraph(f"{position + 1}. {_label(slide.item)}")
        for name, sign, by in (("up", "↑", -1), ("down", "↓", 1)):
            move = partial(_rearrange, Outline.with_moved, number, by)
            st.button(sign, key=f"lesson-{name}-{number}", on_click=move, disabled=position + by not in range(count))
        remove = partial(_rearrange, Outline.without, number)
        st.button(t("teach.remove"), key=f"lesson-remove-{number}", on_click=remove)
    if isinstance(slide.item, Question):
        _question(number, slide.item)


def _removed(slide: NumberedItem, is_full: bool) -> None:
    own_words = slide.item.text if isinstance(slide.item, Question) else ""
    put_back = partial(_rearrange, Outline.with_put_back, slide.number)
    # On the left, away from a second press of Remove.
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button(t("teach.put_back"), key=f"lesson-put-back-{slide.number}", on_click=put_back, disabled=is_full)
        text.paragraph(t("teach.removed", name=excerpt(own_words, 40) or _label(slide.item)), "quiet")


def _question(number: int, question: Question) -> None:
    def rewrite(change: Callable[[Question], Question]) -> None:
        _rearrange(Outline.with_question, number, change)

    def field(name: str) -> dict[str, Any]:
        value = getattr(question, name)
        return bound(f"lesson-{name}-{number}", value, lambda new: rewrite(partial(replace, **{name: new})))

    def set_option(k: int, option: str) -> None:
        rewrite(lambda old: old.with_option(k, option))

    st.text_input(t("teach.text"), max_chars=MAX_TEXT, **field("text"))
    with st.expander(t("teach.answers"), key=f"lesson-answers-{number}"):
        count = min(MAX_OPTIONS, max(_OPTIONS_AT_FIRST, len(question.options) + 1))
        for k, option in enumerate((*question.options, *[""] * count)[:count]):
            entered = bound(f"lesson-option-{number}-{k}", option, partial(set_option, k))
            st.text_input(t("teach.option", letter=_letter(k)), max_chars=MAX_PHRASE, **entered)
        if question.options:
            labels = {-1: t("teach.no_right")} | {k: _letter(k) for k in range(len(question.options))}
            choice = one_of(
                f"lesson-right-{number}",
                labels,
                -1 if question.right is None else question.right,
                lambda k: rewrite(partial(replace, right=None if k < 0 else k)),
            )
            st.segmented_control(t("teach.right"), required=True, wrap=True, **choice)
        st.text_input(t("teach.explanation"), max_chars=MAX_TEXT, **field("explanation"))
        st.toggle(t("teach.hides_fit"), **field("hides_fit"))


def _letter(option: int) -> str:
    return chr(ord("A") + option)


def _additions(outline: Outline) -> None:
    add = partial(_rearrange, Outline.with_added)

    def add_chosen() -> None:
        chosen, st.session_state["lesson-ready"] = st.session_state["lesson-ready"], None
        if chosen:
            add(chosen)

    if outline.is_full:
        text.paragraph(t("teach.full", limit=MAX_ITEMS), "notice")
        return
    labels = {item: _label(item) for item in own_lesson.ready_items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("teach.add_question"), key="lesson-add", on_click=add, args=(Question(),))
        st.selectbox(
            t("teach.add_ready"),
            list(labels),
            index=None,
            format_func=labels.__getitem__,
            placeholder=t("teach.add_ready"),
            label_visibility="collapsed",
            key="lesson-ready",
            on_change=add_chosen,
        )


def _opener(plan: Plan) -> None:
    """Another lesson to edit: the one that a link has opened, or one in a file."""
    with st.expander(t("teach.open")):
        file = st.file_uploader(t("teach.open"), type="json", key="lesson-file", label_visibility="collapsed")
    try:
        work = open_saved(file.getvalue()) if file else visit().work
    except DataError as error:
        text.paragraph(reason(error), "fault")
        return
    other = work.progress.plan if work.progress else work.plan
    if file and not other:
        text.paragraph(t("teach.not_a_lesson"), "fault")
    if other and other != plan:
        title = text.markdown_text(excerpt(other.title or t("teach.untitled"), 40))
        label = t("teach.edit_instead" if plan.items else "teach.edit", title=title)
        st.button(label, key="lesson-edit", on_click=_edit_instead, args=(other,))


def _edit_instead(other: Plan) -> None:
    if begun := visit().work.plan:
        visit().archive(Workspace(plan=begun))
    _change(lambda _: other)


def show_room() -> None:
    text.section(t("teach.room"), t("teach.room_lead"))
    mount(room_button(visit()))
