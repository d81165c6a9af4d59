"""Every page runs, in each of its views, in both languages and with each family of model."""

from typing import get_args

import pytest
from msgspec.structs import replace

from lsq.derivation.problems import problem_of
from lsq.derivation.problems.typed import typed_problem
from lsq.locales import LANGUAGES
from lsq.teaching.experiments import EXPERIMENTS
from lsq.teaching.homework.derivation_task import problem_in
from lsq.teaching.homework.tasks import assignment_in, token
from lsq.teaching.model_lessons import LESSONS
from lsq.workspace.homework import MOST_OF_A_KIND, NUMERICAL_KINDS, Assignment
from lsq.workspace.state import MinimumView, Page, TeachView, UncertaintyView, Way
from tests.session.support import command
from tests.ui.support import opened, run

pytestmark = pytest.mark.parametrize("lang", LANGUAGES)

TABLE = """\
t (s),v (m/s),σv,σt,cart
1,2.1,0.2,0.1,red
2,3.9,0.2,0.1,red
3,6.2,0.3,0.2,red
4,7.8,0.2,0.1,blue
5,10.4,0.4,0.1,blue
6,11.7,0.3,0.2,blue
"""
MODELS = {
    "line": [],
    "origin": [command("remodel", changes={"through_origin": True})],
    "weighted": [command("choose", x=0, y=1, sigma=2)],
    "york": [command("choose", x=0, y=1, sigma=2), command("assign", role="sigma_x", column=3)],
    "groups": [command("assign", role="group", column=4)],
    "polynomial": [command("remodel", changes={"kind": "polynomial"})],
    "predictors": [command("remodel", changes={"kind": "predictors", "predictors": [0, 3]})],
    "curve": [command("remodel", changes={"kind": "formula", "curve": "a*x^b"})],
    "unreadable": [command("remodel", changes={"kind": "formula", "curve": "a*("})],
}
VIEWS = [
    *((page, "") for page in Page),
    *((page, "x=1,1&y=2,3") for page in Page),  # No line fits these.
    ("board", f"experiment={next(iter(EXPERIMENTS))}"),
    *(("derivation", f"step=5&way={way}") for way in get_args(Way)),
    *(("minimum", f"view={view}") for view in get_args(MinimumView)),
    *(("uncertainty", f"view={view}") for view in get_args(UncertaintyView)),
    *(("beyond", f"lesson={name}") for name in LESSONS),
    *(("teach", f"view={view}") for view in get_args(TeachView)),
]


def with_model(page, model, lang):
    names, *rows = (line.split(",") for line in TABLE.splitlines())
    paste = command("paste", names=names, rows=list(enumerate(rows, 100)), byRole=False)
    return opened(page, "", [paste, command("choose", x=0, y=1, sigma=None), *MODELS[model]], lang=lang)


def charts(app):
    return [mount for mount in app.get("bidi_component") if "view-chart-" in mount.proto.id]


def press(app, *keys):
    for key in keys:
        run(app.button(key).click())


def choose_each(app, key, values):
    for value in values:
        (row,) = (row for row in app.get("button_group") if row.key.startswith(f"{key}-"))
        run(row.set_value(value))


@pytest.mark.parametrize(("page", "query"), VIEWS)
def test_a_view_runs(page, query, lang):
    assert opened(page, query, lang=lang).session_state["log"].visit.page == page


@pytest.mark.parametrize("model", MODELS)
def test_the_page_on_other_models_draws_the_fit(model, lang):
    app = with_model("beyond", model, lang)
    assert app.get("plotly_chart") or charts(app) or "view-curveboard" in app.session_state


@pytest.mark.parametrize("model", [name for name in MODELS if name != "unreadable"])
def test_the_report_and_its_three_files_are_made(model, lang):
    app = with_model("report", model, lang)
    press(app, "download-html", "download-tex", "download-xlsx")
    files = app.session_state["log"].visit.downloads.values()
    assert [name for name, _ in files] == ["report.html", "report.tex", "report.xlsx"]


def test_each_panel_of_the_report_opens(lang):
    app = with_model("report", "weighted", lang)
    run(app.text_input("model-formula").input("k/slope"))
    assert app.text_input("constant-k").value == ""
    choose_each(app, "find", ["unknowns", "predict", "test"])
    app.toggle("derive").set_value(True)
    run(app.toggle("layout").set_value(True))
    choose_each(app, "layout-part", ["figure", "sections", "numbers"])
    for popover in ("group-columns", "group-exclude"):
        app.session_state[popover] = True
        run(app)
    assert app.button("exclude-submit")


def test_many_samples_and_their_questions_are_drawn(lang):
    app = opened("uncertainty", lang=lang)
    for question in ("errors", "confidence", "p"):
        app.session_state[f"meaning-of-{question}"] = True
    run(app)
    assert len(charts(app)) == 3 and "view-sampling" in app.session_state


def test_a_gap_that_is_answered_leads_to_its_worked_solution(lang):
    shown = {"type": "supply", "gap": "added_intercepts", "exercise": "missing-7"}
    app = opened("practice", "exercise=missing-7", shown, lang=lang)
    press(app, "worked")
    visit = app.session_state["log"].visit
    assert (visit.page, visit.work.place.step) == ("derivation", "5")


@pytest.mark.parametrize("kind", NUMERICAL_KINDS)
def test_a_numerical_question_is_worked_in_place_and_leads_to_another(kind, lang):
    app = opened("practice", f"exercise={kind}-1", lang=lang)
    press(app, "check", "hint", "reveal", "another")
    assert app.session_state["log"].visit.work.place.exercise == f"{kind}-2"


@pytest.mark.parametrize("kind", ["eye", "sums", "mistake"])
def test_an_exercise_leads_to_its_worked_solution(kind, lang):
    app = opened("practice", f"exercise={kind}-1", lang=lang)
    press(app, "check", "hint", "reveal", "worked")
    assert app.session_state["log"].visit.page == "derivation"


def test_homework_is_signed_worked_through_and_handed_in(lang):
    assignment = Assignment("Week 3", tuple(MOST_OF_A_KIND))
    app = opened("practice", f"homework={token(assignment)}", lang=lang)
    app.text_input("student-number").input("A12")
    app.text_input("student-name").input("Aiko")
    press(app, "start", *["next-task"] * len(assignment.tasks), "hand-in")
    (hand_in,) = app.session_state["log"].visit.downloads.values()

    app = opened("teach", "view=homework", lang=lang)
    run(app.text_input("homework-title").input("Week 3"))
    app.text_area("homework-numbers").input("A12")
    press(app, "make-sheets", "download-sheets", "download-key")
    printed = dict(app.session_state["log"].visit.downloads.values())
    assert [name.partition("-")[0] for name, contents in printed.items() if b"A12" in contents] == ["sheets", "key"]
    run(app.file_uploader("hand-ins").upload(*hand_in))
    assert any("Aiko" in html.proto.body for html in app.get("html"))


def test_a_pasted_table_is_previewed_and_used(lang):
    app = opened("data", lang=lang)
    run(app.text_area("paste").input(TABLE + "7,lost,0.1,0.1,red"))
    press(app, "use-in-report")
    assert app.session_state["log"].visit.work.document.table.column("y").name == "v (m/s)"


def test_a_lesson_is_made(lang):
    app = opened("teach", "view=lesson", lang=lang)
    press(app, "lesson-add")
    run(app.selectbox("lesson-ready").select_index(0))
    run(app.text_input("lesson-option-0-0").input("Up"))
    press(app, "lesson-down-0", "lesson-remove-0", "lesson-put-back-0")
    assert app.session_state["log"].visit.work.plan.items[1].options == ("Up",)


def test_a_teacher_is_asked_about_a_model_before_it_has_a_link(lang):
    app = opened("teach", "view=homework", lang=lang)
    run(app.text_input("homework-title").input("Week 6"))
    run(app.selectbox[0].select("typed"))
    assert not app.code
    assert not run(app.text_input("homework-model").input("A*exp(k*x)")).code
    assert not run(app.text_input("homework-model").input("ax2")).code
    (link,) = run(app.button("homework-offer-0").click()).code
    assert problem_in(assignment_in(link.value)).name == "y = a*x^2"
    (link,) = run(app.selectbox[0].select("")).code
    assert assignment_in(link.value) == Assignment("Week 6", ("eye", "sums", "missing", "mistake"))


def test_a_saved_paper_with_a_broken_model_is_refused_in_words(lang):
    app = opened("practice", lang=lang)
    visit = app.session_state["log"].visit
    homework = visit.work.homework.signed(Assignment("t", ("derive",), "typed", "a*x + <b>"), "A1", "Mei")
    visit.change(lambda work: replace(work, homework=homework))
    (fault,) = (one.proto.body for one in run(app).get("html") if "fault" in one.proto.body)
    assert "&lt;" in fault and "<b>" not in fault


def test_a_typed_problem_is_built_only_when_its_sheet_is_opened(lang):
    typed_problem.cache_clear()
    app = opened("beyond", "view=curve", lang=lang)
    assert typed_problem.cache_info().misses == 0
    run(run(app.button("write-model").click()))
    assert typed_problem.cache_info().misses == 1
    assert run(app.button("read-model").click()).button("write-model")


@pytest.mark.parametrize(("changes", "name"), [({}, "line"), ({"through_origin": True}, "origin")])
def test_a_model_of_the_chapter_leads_to_its_problem(changes, name, lang):
    app = opened("beyond", "x=1,2,4&y=2,3,7", [command("remodel", changes=changes)], lang=lang)
    visit = run(app.button("write-model").click()).session_state["log"].visit
    assert (visit.page, problem_of(visit.work.place.step).name, visit.work.place.way) == (
        Page.DERIVATION,
        name,
        "write",
    )
