"""One body of work in several tabs: what they share, and how one takes in another's changes.

Each part takes the value of whichever tab changed it. Where both did, one value stands and the other is archived.
The place, the activity and the pages' switches stay with each tab.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from lsq.core.formula import MAX_LINES
from lsq.tables.computed.values import refreshed
from lsq.tables.table import Table
from lsq.workspace.document import Document, Model
from lsq.workspace.homework import Homework, Paper
from lsq.workspace.notebook import NAME_LISTS, Lines, Notebook, within_limits
from lsq.workspace.state import Preferences, Workspace, new_table_id

_OF_THE_FORMULA = ("curve", "named", "letters", "own_curve")
"""These come from one tab together, so that no letter takes its meaning from another formula."""


def shared(work: Workspace) -> Workspace:
    """The part that every tab has."""
    own = work.without_link_preferences().preferences
    return Workspace(
        work.document,
        Preferences(own.lang, own.notation),
        notebook=work.notebook,
        homework=Homework(papers=tuple(sorted(work.homework.papers, key=lambda p: p.key)), draft=work.homework.draft),
        plan=work.plan,
        studied=work.studied,
        table_id=work.table_id,
    )


def merged(work: Workspace, theirs: Workspace, base: Workspace | None) -> tuple[Workspace, list[Workspace]]:
    """The work with another tab's changes since `base`, and whatever lost a conflict.

    This tab wins a conflict, since it acted last. With no base, nothing counts as deleted, and theirs is the later.
    """
    mine, theirs = shared(work), shared(theirs)
    winner, loser = (mine, theirs) if base else (theirs, mine)
    if base is None:
        unchanged = winner if loser.document.is_own and not winner.document.is_own else loser
        base = Workspace(unchanged.document, table_id=unchanged.table_id)
    base = shared(base)
    both, reverse = _combined(base, winner, loser), _combined(base, loser, winner)
    own = asdict(mine.preferences)
    papers = {paper.key: paper for paper in (*work.homework.papers, *both.homework.papers)}
    joined = replace(
        work.preferring({name: value for name, value in asdict(both.preferences).items() if value != own[name]}),
        document=both.document,
        table_id=both.table_id or new_table_id(),
        notebook=both.notebook,
        homework=replace(work.homework, papers=tuple(papers.values()), draft=both.homework.draft),
        plan=both.plan,
        studied=theirs.studied.joined(mine.studied),
    )
    return joined, _lost(both, reverse)


def _combined(*versions: Workspace) -> Workspace:
    """From the base, the tab that wins a conflict, and the other."""
    document, table_id = _document(*versions)
    homeworks = [work.homework for work in versions]
    return Workspace(
        document,
        _either(*(work.preferences for work in versions)),
        notebook=_notebook(*(work.notebook for work in versions)),
        homework=Homework(papers=_papers(*homeworks), draft=_either(*(one.draft for one in homeworks))),
        plan=_either(*(work.plan for work in versions)),
        table_id=table_id,
    )


def _lost(kept: Workspace, reverse: Workspace) -> list[Workspace]:
    """The parts that would be otherwise had the other tab won."""

    def written(paper: Paper) -> object:
        return paper.key, paper.answers, set(paper.lines)

    kept_papers = [written(paper) for paper in kept.homework.papers]
    papers = tuple(paper for paper in reverse.homework.papers if written(paper) not in kept_papers)
    differing = {line.problem for line in set(reverse.notebook.lines) ^ set(kept.notebook.lines)}
    lines = tuple(line for line in reverse.notebook.lines if line.problem in differing)
    plan = None if reverse.plan == kept.plan else reverse.plan
    is_document_lost = reverse.document is not kept.document and _parts(reverse.document) != _parts(kept.document)
    lost = Workspace(notebook=Notebook(lines), homework=Homework(papers=papers), plan=plan)
    if is_document_lost and reverse.document.is_own:
        return [replace(lost, document=reverse.document)]
    return [lost] if papers or lines or plan else []


def _either(base: Any, mine: Any, theirs: Any) -> Any:
    """Three-way merging, part by part. None is a part that is absent."""
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    if all(isinstance(one, dict) for one in (base, mine, theirs)):
        parts = {key: _either(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: part for key, part in parts.items() if part is not None}
    if all(isinstance(one, Struct) for one in (base, mine, theirs)):
        fields = {name: [getattr(one, name) for one in (base, mine, theirs)] for name in mine.__struct_fields__}
        return replace(mine, **{name: _either(*values) for name, values in fields.items()})
    return theirs if mine is None else mine


def _document(base: Workspace, mine: Workspace, theirs: Workspace) -> tuple[Document, str]:
    """With its table's id. Cells are merged only if the columns are the same."""
    for one, other in ((mine, theirs), (theirs, mine)):
        if (one.document, one.table_id) == (base.document, base.table_id) or one.document == other.document:
            return other.document, other.table_id
    layouts = [(work.table_id, _layout(work.document.table)) for work in (base, mine, theirs)]
    if layouts.count(layouts[0]) < len(layouts):
        return mine.document, mine.table_id
    parts = _either(*(_parts(work.document) for work in (base, mine, theirs)))
    return _from_parts(parts, mine.document), mine.table_id


def _layout(table: Table) -> object:
    return table.positions, [column.recipe for column in table.columns]


def _parts(document: Document) -> dict[str, Any]:
    table = document.table
    measured = {k: column for k, column in enumerate(table.columns) if not column.recipe}
    model = replace(document.model, **{name: getattr(Model(), name) for name in _OF_THE_FORMULA})
    report = replace(document.report, point_checksums=())
    return {
        "rows": {i: {k: column.cells[row] for k, column in measured.items()} for row, i in enumerate(table.ids)},
        "names": {k: column.name for k, column in measured.items()},
        "formula": tuple((name, getattr(document.model, name)) for name in _OF_THE_FORMULA),
        "rest": replace(document, table=Table((), ()), model=model, report=report),
        "layout": _layout(table),
    }


def _from_parts(parts: dict[str, Any], mine: Document) -> Document:
    table = mine.table.head(0).write(parts["rows"])
    for k, name in parts["names"].items():
        table = table.rename(k, name)
    is_unchanged = table.columns[: len(parts["names"])] == mine.table.columns[: len(parts["names"])]
    report = replace(parts["rest"].report, point_checksums=mine.report.point_checksums)
    document: Document = replace(parts["rest"], table=mine.table if is_unchanged else refreshed(table), report=report)
    return replace(document, model=replace(document.model, **dict(parts["formula"])))


def _lines(base: Lines, mine: Lines, theirs: Lines) -> Lines:
    """Two sheets that were begun apart are two derivations, and are not run together."""
    before, own, other = ({line.id: line for line in lines} for lines in (base, mine, theirs))
    if own and not before and own.keys().isdisjoint(other):
        return mine
    return tuple(_either(before, own, other).values())[:MAX_LINES]


def _notebook(*versions: Notebook) -> Notebook:
    names = {
        field: tuple(_either(*(dict.fromkeys(getattr(one, field), True) for one in versions))) for field in NAME_LISTS
    }
    solving = _either(*(one.solving for one in versions))
    problems = sorted({line.problem for one in versions for line in one.lines})
    sheets = (_lines(*(one.sheet(problem) for one in versions)) for problem in problems)
    return replace(Notebook(within_limits(line for sheet in sheets for line in sheet), solving=solving), **names)


def _papers(base: Homework, mine: Homework, theirs: Homework) -> tuple[Paper, ...]:
    """No paper is ever removed, since it may be open."""
    papers = {paper.key: paper for paper in mine.papers}
    for other in theirs.papers:
        blank = Paper(other.assignment, other.student, other.name)
        before, own = base.find(other.key) or blank, papers.get(other.key, other)
        papers[other.key] = replace(_either(before, own, other), lines=_lines(before.lines, own.lines, other.lines))
    return tuple(papers.values())
