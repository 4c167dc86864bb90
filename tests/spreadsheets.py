"""Spreadsheets for tests: writing workbooks, and what the reader makes of a file."""

import io
from datetime import date

import odfdo
import openpyxl
import xlwt

from scorekeeper.formats.spreadsheet.reader import read_spreadsheet
from scorekeeper.formats.uploads import read_upload
from scorekeeper.rummy.rules import Rules


def read(data, answers=None, rules=None, people=()):
    file = read_upload(data.encode() if isinstance(data, str) else data)
    return read_spreadsheet(file, rules or Rules(), answers or {}, people)


def games_of(reading):
    """Each as `2019-03-02 Ann 515, Bob 340`."""
    assert not reading.problems
    return [game_text(tally.day, tally.totals) for tally in reading.games]


def game_text(day, totals):
    return f"{day or ''} {', '.join(f'{name} {total}' for name, total in totals.items())}".strip()


def doubts_of(reading):
    return [str(doubt) for doubt in reading.choices.doubts.values()]


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value, *[as_date] * isinstance(value, date))
    return saved(book)


def ods(sheets):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for name, rows in sheets.items():
        book.body.append(table := odfdo.Table(name))
        table.set_values(rows)
    return saved(book)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()
