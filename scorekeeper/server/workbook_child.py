"""The program that `workbooks.py` runs: a workbook in, and its parts out as lines of JSON."""

import json
import sys

from scorekeeper.formats.spreadsheet.workbook_cells import parts_of


def main(memory: int, cells: int, characters: int) -> None:
    if sys.platform == "linux":  # Elsewhere the parent's watch is the only limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    for part in parts_of(sys.stdin.buffer.read(), cells, characters):
        print(json.dumps(part), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
