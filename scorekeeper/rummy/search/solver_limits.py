"""Gives the SAT solver its limits, on systems where python-sat alone would lose them.

It reads each 64-bit limit as a C `long`. Where that has 32 bits, as on Windows and in a browser,
the upper half is whatever lay on the stack, so we clear it in the solver's own memory.
"""

import ctypes
from functools import cache

from pysat.solvers import Gluecard4, Minicard

_IS_LONG_SHORT = ctypes.sizeof(ctypes.c_long) < 8
_LOWER_HALF = 0xFFFF_FFFF
_MOST_FIELDS = 512
# Looked up once: in a browser that takes longer than a usual search.
_address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def set_limits(solver: Gluecard4 | Minicard, *, conflicts: int, propagations: int) -> None:
    """How many more of each it may make. Never 0, which python-sat takes for no limit."""
    for setter, limit in (("conf_budget", conflicts), ("prop_budget", propagations)):
        getattr(solver, setter)(max(limit, 1))
        if _IS_LONG_SHORT:
            _fields(solver)[_place(solver.__class__, setter)] &= _LOWER_HALF


@cache
def _place(kind: type[Gluecard4 | Minicard], setter: str) -> int:
    """Each compiler lays a solver out in its own way, so see which field follows the setter."""
    with kind() as solver:
        fields = _fields(solver)

        def takes(place: int, limit: int) -> bool:
            getattr(solver, setter)(limit)
            return int(fields[place]) & _LOWER_HALF == limit

        for place in range(_MOST_FIELDS):
            if takes(place, 500) and takes(place, 501):
                return place
    raise RuntimeError("This build of python-sat cannot be given a work limit.")


def _fields(solver: Gluecard4 | Minicard) -> "ctypes._Pointer[ctypes.c_uint64]":
    capsule = solver.minicard if isinstance(solver, Minicard) else solver.gluecard
    return ctypes.cast(_address_in(capsule, None), ctypes.POINTER(ctypes.c_uint64))
