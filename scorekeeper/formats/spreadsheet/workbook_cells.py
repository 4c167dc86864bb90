"""Takes a workbook apart with calamine. It imports nothing of ours, so a child starts at once."""

import io
from collections.abc import Generator, Iterator, Sequence
from datetime import date
from typing import Any

Part = Sequence[Any]  # ("sheet", name), ("rows", numbered rows), and last ("end", the reason)


def parts_of(data: bytes, cells: int, characters: int) -> Iterator[Part]:
    # Here, since a phone loads it only in the worker that opens a workbook.
    from python_calamine import PasswordError

    try:
        reason = yield from _worksheets(data, cells, characters)
    except PasswordError:
        reason = "locked"
    except MemoryError:
        reason = "large"
    except (GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in calamine is no `Exception`.
        reason = "damaged"
    yield "end", reason


def _worksheets(data: bytes, cells: int, characters: int) -> Generator[Part, None, str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet:
            continue
        yield "sheet", each.name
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


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return f"{value:.15g}" if isinstance(value, float) else str(value)
