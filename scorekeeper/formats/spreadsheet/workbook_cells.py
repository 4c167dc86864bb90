"""Takes a workbook apart with calamine. It imports nothing of ours, so a child starts at once."""

import io
import re
import zipfile
from collections.abc import Generator, Iterator, Sequence
from datetime import date
from functools import reduce
from typing import Any

Part = Sequence[Any]  # ("sheet", name, is hidden), ("rows", numbered rows), ("end", the reason)
_LOCKED = re.compile(  # as an .xlsx, an .xls and an .ods say so
    "EncryptedPackage".encode("utf-16-le")
    + rb"|\x09\x08\x10\0(?s:.{16})(?:\x86\0\0\0)?\x2f\0|manifest:encryption-data"
)
# Calamine gives "" for an error, and for a formula with no saved value. These make them text.
_IN_XML = {
    rb'(<(?:\w+:)?c [^>]*?t=)"e"': rb'\1"str"',
    rb'(<c r="\w+")(?![^>]*"str")[^>]*><f[^>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>':
        rb'\1 t="str"><v>=\2</v></c>',
    rb"(<table:table-cell)(?=[^>]*(?:formula|error))[^>]*>\s*(?=<text:p>(?:#[A-Z]|Err:))":
        rb'\1 office:value-type="string">',
    rb'(<table:table-cell)(?![^>]*value-type)(?=[^>]* table:formula="(?:of:)?([^"]*))':
        rb'\1 office:value-type="string" office:string-value="\2"',
}  # fmt: skip
# An .xls has no room for text. There a formula's result becomes infinite, if it is an error, or
# is empty although the formula holds no "". An error that was typed becomes TRUE.
_IN_RECORDS = {
    rb"(?s)(\x06\0.[\0-\x1f].{6})(?:\x02\0.|\x03\0\0(?!.{13,200}\x17\0\0))\0\0\0\xff\xff":
        b"\\1\0\0\0\0\0\0\xf0\x7f",
    rb"(?s)(\x05\x02\x08\0.{6})[\0-\x2a]\x01": b"\\1\x01\0",
}  # fmt: skip


def parts_of(data: bytes, cells: int, characters: int) -> Iterator[Part]:
    # Here, since a phone loads it only in the worker that opens a workbook.
    from python_calamine import PasswordError

    try:
        reason = yield from _worksheets(data, cells, characters)
    except (PasswordError, PermissionError):
        reason = "locked"
    except MemoryError as error:
        reason = f"large {error}"
    except (GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in calamine is no `Exception`.
        reason = "damaged"
    yield "end", reason


def _worksheets(data: bytes, cells: int, characters: int) -> Generator[Part, None, str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(_with_errors_shown(data, cells))
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet:
            continue
        yield "sheet", each.name, each.visible != SheetVisibleEnum.Visible
        sheet = workbook.get_sheet_by_name(each.name)
        if sheet.end is None:
            continue
        cells -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cells < 0:
            return "large"
        rows = []
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            rows.append((number, texts := [*map(_text, values)]))
            characters -= sum(map(len, texts))
            if characters < 0:
                return "large"
        yield "rows", rows
    return "whole"


def _with_errors_shown(data: bytes, cells: int) -> io.BytesIO:
    if not data.startswith(b"PK"):
        return io.BytesIO(_replaced(data, _IN_RECORDS))
    copy = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in dict.fromkeys(old.namelist()):
            _check_extent(part := old.read(name), cells)
            new.writestr(name, _replaced(part, _IN_XML))
    return io.BytesIO(copy.getvalue())


def _check_extent(xml: bytes, cells: int) -> None:
    """Before calamine asks for the memory of the whole rectangle."""
    rows = columns = 0
    for cell in re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*><[^/]', xml):
        column = reduce(lambda before, letter: before * 26 + letter - ord("@"), cell[1], 0)
        rows, columns = max(rows, int(cell[2])), max(columns, column)
        if rows * columns > cells:
            raise MemoryError((cell[1] + cell[2]).decode())


def _replaced(data: bytes, patterns: dict[bytes, bytes]) -> bytes:
    if _LOCKED.search(data):
        raise PermissionError
    for pattern, replacement in patterns.items():
        data = re.sub(pattern, replacement, data)
    return data


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return f"{value:.15g}".replace("inf", "#ERROR!") if isinstance(value, float) else str(value)
