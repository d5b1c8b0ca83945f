"""Bring a sheet up to date with the ledger, leaving alone all that is right or is the typist's."""

from genlib.coursework.marks import files
from genlib.coursework.marks.entries import letters
from genlib.coursework.marks.ledger import Target, View
from genlib.coursework.marks.totals import EXTENSION, SUBMITTED
from genlib.coursework.sheets.forms import NOTE, VERSION, WRITTEN, Line, Table
from genlib.coursework.sheets.intake import Intake, same_words, value
from genlib.coursework.systems.sheets import figure, inert, number


def show(intake: Intake, wanted: list[Target]) -> None:
    """Give a row to each target that is ``wanted`` or has an entry, and correct the rest.

    A sheet gains a version for each row once anything in it has had to be changed. By that, what
    is typed next can be told from an older copy.
    """
    table, sheet = intake.table, intake.table.sheet
    before = sheet.to_bytes() if sheet.path.exists() and sheet.path.stat().st_size else b""
    rows = _one_row_each(intake)
    for target in dict.fromkeys([*wanted, *entered(intake)]):
        if target not in rows:
            sheet.rows[at := max(sheet.rows, default=1) + 1] = [""] * len(sheet.header)
            rows[target] = at, None
    changes = {target: _changes(intake, target, *row) for target, row in rows.items()}
    if any(cells and intake.ledger.history.get(target) for target, cells in changes.items()):
        _add_columns(table, VERSION, NOTE)
    for target, (at, _) in rows.items():
        row, given = sheet.rows[at], intake.verdict(target)
        _put(table, row, changes[target])
        if given.entries and table.columns[VERSION] is not None:
            ids = tuple(entry.id for entry in given.entries)
            comment = table.cell(row, "comment")
            view = View(target, table.cell(row, "who"), value(given), comment, ids)
            intake.ledger.views[version := letters(view, given.held)] = view
            _put(table, row, {VERSION: version})
    if sheet.to_bytes() != before:
        intake.folder.save()  # a version must be known before a sheet carries it
        files.write(sheet.path, sheet.to_bytes())


def entered(intake: Intake) -> list[Target]:
    """The targets of this sheet for which something stands."""
    return [t for t in intake.ledger.history if _belongs(intake, t) and intake.verdict(t).given]


def _belongs(intake: Intake, target: Target) -> bool:
    form, (subject, item) = intake.table.form, target
    if form.item or item in (EXTENSION, SUBMITTED):
        return item == form.item
    return (form is WRITTEN) != (subject.partition("/")[0] in intake.register.handles)


def _one_row_each(intake: Intake) -> dict[Target, tuple[int, Line | None]]:
    """Each target's row. A second one goes, unless it holds something of the typist's own."""
    table, rows = intake.table, dict[Target, tuple[int, Line | None]]()
    for row in sorted(intake.rows, key=lambda row: row.blank):
        if rows.setdefault(row.target, (row.number, row.line))[0] != row.number:
            cells = table.sheet.rows[row.number]
            _put(table, cells, dict.fromkeys(table.columns, ""))
            if not any(cells):
                del table.sheet.rows[row.number]
    return rows


def _changes(intake: Intake, target: Target, at: int, line: Line | None) -> dict[str, str]:
    """The cells of a row whose meaning is not the ledger's."""
    table, (subject, item), given = intake.table, target, intake.verdict(target)
    row, changes = table.sheet.rows[at], dict[str, str]()
    if table.form is WRITTEN:
        changes |= {} if line else {"who": subject}
    elif not line or intake.register.find(line.who) != [subject]:
        changes["who"] = intake.register.name(subject)
    if not line and not table.form.item:
        changes["item"] = item
    if value(given) != (line.value if line else ""):
        comma = table.sheet.delimiter == ";"
        changes["value"] = value(given).replace(".", ",") if comma else value(given)
    if not same_words(given.comment, table.cell(row, "comment")):
        changes["comment"] = given.comment
    points = intake.folder.record.assignment.points.get(item)
    if table.columns["out of"] is not None and number(table.cell(row, "out of")) != points:
        changes["out of"] = figure(points)
    changes[NOTE] = given.held
    return {name: text for name, text in changes.items() if text != table.cell(row, name)}


def _add_columns(table: Table, *names: str) -> None:
    for name in names:
        if table.columns[name] is None:
            table.columns[name] = len(table.sheet.header)
            table.sheet.header.append(name)
            for row in table.sheet.rows.values():
                row.append("")


def _put(table: Table, row: list[str], cells: dict[str, str]) -> None:
    for name, text in cells.items():
        if (column := table.columns.get(name)) is not None:
            row[column] = inert(text)
