import io
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
import xlwt

from scorekeeper.formats.spreadsheet.workbook import read_workbook
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.server.workbooks import open_in_child
from tests.spreadsheets import doubts_of, games_of, ods, read, saved, xls, xlsx

SHEETS = {
    "2019": [["Date", "Ann", "Zoë"], [date(2019, 3, 2), 515, 340], [datetime(2019, 3, 9, 20), -10, 505.0]],
    "2020": [[None, "Date", "Ann", "Cal"], [None, date(2020, 1, 2), 100, 520]],
}  # fmt: skip


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_each_kind_of_workbook_gives_every_sheets_games(write):
    reading = read(write(SHEETS))
    assert games_of(reading) == [
        "2019-03-02 Ann 515, Zoë 340",
        "2019-03-09 Ann -10, Zoë 505",
        "2020-01-02 Ann 100, Cal 520",
    ]
    assert not doubts_of(reading)


def far_xlsx(cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 1
    return saved(book)


def far_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    sheet.write(0, 0, 1), sheet.write(65_535, 255, 1)
    return saved(book)


def rewritten(data, name, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {each: old.read(each) for each in old.namelist()}
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED * ("mimetype" not in parts)
    ) as new:
        for each, content in (parts | {name: change(parts[name])}).items():
            new.writestr(each, content)
    return file.getvalue()


def repeated_ods():
    def repeat(xml):
        xml = xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="900000"')  # fmt: skip
        return xml.replace(b"<table:table-cell", b'<table:table-cell table:number-columns-repeated="100"')  # fmt: skip

    return rewritten(ods({"Sheet": [[1]]}), "content.xml", repeat)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: far_xlsx("XFD1048576"), "far from the scores. Cell XFD1048576"),
        (lambda: far_xlsx("Z20000"), "far from the scores. Cell Z20000"),
        (far_xls, "is too large"),
        (repeated_ods, "is too large"),
        (lambda: rewritten(xlsx(SHEETS), "xl/styles.xml", lambda xml: xml.ljust(50_000_001)), "50,000,000 bytes, unpacked"),
        (lambda: rewritten(xlsx(SHEETS), "xl/worksheets/sheet2.xml", lambda xml: xml[:-300]), "Sheet “2020” cannot be read"),
        (lambda: xlsx(SHEETS)[:-200], "The workbook cannot be read"),
        (lambda: xls(SHEETS)[:700], "The workbook cannot be read"),
        (lambda: xls(SHEETS).replace("Workbook".encode("utf-16-le") + bytes(16), "EncryptedPackage".encode("utf-16-le")), "has a password"),
    ],
    ids=["gigabytes", "cells", "xls", "ods", "unpacked", "damaged sheet", "cut xlsx", "cut xls", "password"],
)  # fmt: skip
def test_a_huge_or_damaged_workbook_is_refused_with_the_cause(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_workbook(make(), open_in_child)


def with_cell(write, value):
    return write({"S": [["Round", "Ann", "Bob"], [1, 35, 20], [2, value, 40], [3, 10, 5]]})


def ods_with(cell):
    pattern = rb"<table:table-cell [^>]*here.*?</table:table-cell>"
    return rewritten(with_cell(ods, "here"), "content.xml", lambda xml: re.sub(pattern, cell, xml))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_cell(xlsx, "#REF!"), "“#REF!” is an error"),
        (lambda: with_cell(xlsx, "=B2*2"), "no saved value. Open the file and save it"),
        (lambda: with_cell(xls, xlwt.Formula("B2*2")), "is an error"),
        (lambda: ods_with(b'<table:table-cell table:formula="of:=1/0" office:value-type="float" office:value="0"><text:p>#DIV/0!</text:p></table:table-cell>'), "“#DIV/0!” is an error"),
        (lambda: ods_with(b'<table:table-cell table:formula="of:=[.B2]*2"/>'), "no saved value"),
    ],
)  # fmt: skip
def test_a_cell_that_cannot_be_read_is_refused_by_name(make, cause):
    (problem,) = read(make()).problems
    assert problem.message.startswith("Sheet “S”, cell B3: ")
    assert cause in problem.message


def test_totals_and_margins_need_no_saved_value():
    rows = [["Ann", "Bob", "Margin"], [35, 20, "=A2-B2"], [10, 45, "=A3-B3"]]
    labelled = [[label, *row] for label, row in zip(["Round", 1, 2], rows, strict=True)]
    reading = read(xlsx({"S": [*labelled, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]}))
    assert (games_of(reading), doubts_of(reading)) == (["Ann 45, Bob 65"], [])
