"""Writes what the server sends as TypeScript's types: `python -m tests.scripts.server_types`."""

import inspect
import re
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from scorekeeper.web.http import sent

PATH = Path(__file__).parents[2] / "static/lib/server.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def spelled(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(map(spelled, parts))
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin is list:
        return f"({item})[]" if "|" in (item := spelled(parts[0])) else f"{item}[]"
    if origin is dict:
        return f"Record<{spelled(parts[0])}, {spelled(parts[1])}>"
    if origin is NotRequired:
        return spelled(parts[0])
    if origin is Annotated:
        return parts[1]
    return kind.__name__ if is_typeddict(kind) else PLAIN[kind]


def interface(kind):
    comments = dict(re.findall(r"(?m)^ +(\w+): .*?  # (.*)$", inspect.getsource(kind)))
    yield from [f"/** {kind.__doc__} */"] if kind.__doc__ else []
    yield f"export interface {kind.__name__} {{"
    for name, field in kind.__annotations__.items():
        yield from (
            [f"  /** {comments[name].replace('None', 'null')} */"] if name in comments else []
        )
        yield f"  {name}{'?' * (name in kind.__optional_keys__)}: {spelled(field)};"
    yield "}"


def declarations():
    head = "// Made from scorekeeper/web/http/sent.py by `python -m tests.scripts.server_types`."
    kinds = filter(is_typeddict, vars(sent).values())
    return "\n\n".join([head, *("\n".join(interface(kind)) for kind in kinds)]) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), "utf-8", newline="\n")
