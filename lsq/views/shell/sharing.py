"""The link, QR code and file that carry a page to someone else."""

import os
from urllib.parse import urlencode, urljoin, urlsplit

import segno
from msgspec.structs import replace

from lsq.core.errors import excerpt
from lsq.json_types import JsonStruct
from lsq.session import addresses
from lsq.session.visit import Visit
from lsq.tables.computed import arranging
from lsq.teaching import own_lesson, slides
from lsq.teaching.homework import tasks
from lsq.workspace import links, saved
from lsq.workspace.document import Document
from lsq.workspace.formulas import columns_named, columns_of
from lsq.workspace.homework import Assignment
from lsq.workspace.state import Page, Preferences, Workspace

_SCANNABLE = 1_600
"""A longer link makes a code too fine for a phone to read off a projector."""


class Sharing(JsonStruct):
    contents: str
    file: str = ""
    url: str = ""
    qr: str = ""
    note: str = ""


def share(visit: Visit, here: str) -> Sharing:
    """The link opens this page as the sender sees it. Like the file, it holds only the columns in use."""
    own, say = visit.work, visit.say
    if visit.page == Page.PRACTICE:  # An exercise needs none of the sender's data.
        query = addresses.address(own, visit.page) | {"notation": own.preferences.notation}
        return _with_link(Sharing(say("data.link_exercise")), visit, here, urlencode(query))
    if slides.is_recap(own, visit.page):
        return course_link(visit, here)
    if own.place.teach == "lesson" and own.plan:
        return _lesson(visit, own_lesson.begun(Workspace(), own.plan, visit.lang), urljoin(here, "."))
    if own.progress:
        return _lesson(visit, own, here)
    shown = in_use(own.shown)
    experiment = replace(own.experiment, scratch=shown) if own.experiment else None
    work = Workspace(shown, own.preferences, own.place, experiment)
    file = saved.save(work, activity_alone=bool(experiment))
    return _with_work(Sharing(_contents(visit, shown), file.decode()), visit, here, work)


def _lesson(visit: Visit, at: Workspace, here: str) -> Sharing:
    """A teacher's lesson at one of its slides, and nothing of the sender's own work."""
    preferences = Preferences(visit.work.preferences.lang, visit.work.preferences.notation)
    sent = _unsigned(Workspace(preferences=preferences, place=at.place, activity=at.activity))
    file = saved.save(sent, activity_alone=True)
    return _with_work(Sharing(visit.say("teach.link"), file.decode()), visit, here, sent)


def _unsigned(work: Workspace) -> Workspace:
    return work.showing(replace(work.shown, report=work.shown.report.unsigned()))


def _with_work(dialog: Sharing, visit: Visit, here: str, work: Workspace) -> Sharing:
    packed = links.packed(saved.save(_unsigned(work), activity_alone=bool(work.activity)))
    if packed is None:
        return replace(dialog, note=visit.say("data.too_large_for_link"))
    return _with_link(dialog, visit, here, f"w={packed}")


def homework_link(visit: Visit, here: str, assignment: Assignment) -> Sharing:
    """In the teacher's notation, and each student's own language."""
    query = {"homework": tasks.token(assignment), "notation": visit.work.preferences.notation}
    return _with_link(Sharing(""), visit, urljoin(here, Page.PRACTICE), urlencode(query))


def course_link(visit: Visit, here: str) -> Sharing:
    """The front page, in the teacher's notation. It is short enough to type, and replaces nobody's points."""
    notation = visit.work.preferences.notation
    query = {} if notation == Preferences().notation else {"notation": notation}
    return _with_link(Sharing(visit.say("teach.carry_on")), visit, urljoin(here, "."), urlencode(query))


def in_use(shown: Document) -> Document:
    """Without the columns that neither the board nor the model uses, nor computes from."""
    table, model = shown.table, shown.model
    read = columns_of(table, model)
    used = arranging.needed_for(table, [*table.positions.values(), *read, *columns_named(table, model)])
    narrowed, places = arranging.without(table, set(range(len(table.columns))) - used)
    chosen = tuple(places[k] for k in read) if model.definition.chooses_predictors else None
    report = replace(shown.report, aside=(), points_owner=None, point_checksums=())
    return replace(shown, table=narrowed, model=replace(model.moved(places), predictors=chosen), report=report)


def _contents(visit: Visit, shared: Document) -> str:
    say, columns = visit.say, shared.table.columns
    names = say("data.comma").join(say("data.quoted", name=excerpt(column.name)) for column in columns)
    sentences = [say("data.link_columns", names=names)]
    if len(columns) < len(visit.work.shown.table.columns):
        sentences.append(say("data.link_left_out"))
    if shared.has_report_choices:
        sentences.append(say("data.link_report"))
    if shared.report != shared.report.unsigned():
        sentences.append(say("layout.unsigned"))
    return say("report.space").join(sentences)


def _with_link(dialog: Sharing, visit: Visit, page_url: str, query: str) -> Sharing:
    here = urlsplit(page_url)
    if visit.page == Page.BOARD:  # Under a prefix, Streamlit drops the slash that a proxy may need.
        here = here._replace(path=here.path.removesuffix("/board").rstrip("/") + "/")
    url, is_local = for_others(here._replace(query=query).geturl())
    if len(url) > _SCANNABLE:
        return replace(dialog, url=url, note=visit.say("data.too_large_for_qr"))
    advice = ["data.link_local", "data.link_or_file"] if dialog.file else ["data.link_local"]
    note = visit.say("report.space").join(map(visit.say, advice)) if is_local else ""
    return replace(dialog, url=url, qr=qr_code(url), note=note)


def for_others(url: str) -> tuple[str, bool]:
    """The address to hand out, and whether it works only on this computer."""
    parts = urlsplit(url)
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    if is_local and (address := os.environ.get("LSQ_ADDRESS")):  # Set by `lsq --classroom`.
        return parts._replace(netloc=address).geturl(), False
    return url, is_local


def qr_code(url: str) -> str:
    return segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
