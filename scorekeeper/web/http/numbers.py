"""Points as forms send them."""

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.words import has_sign, read_number


def sent_points(form: "MultiDict[str, str]", field: str = "points", key: str = "minus") -> int:
    """A phone's number pad has no minus, so a key beside the field gives one. A typed sign wins."""
    text = form.get(field, "")
    return -read_number(text) if key in form and not has_sign(text) else read_number(text)
