"""The part of a form on which a table writes a house rule of its own."""

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.game.house_rules import HouseRule
from scorekeeper.rummy.words import has_sign, read_number


def sent_house_rule(form: "MultiDict[str, str]") -> HouseRule:
    """A sign that is typed outweighs the choice between a penalty and a bonus."""
    points = form.get("points", "").strip() or "0"
    kind = "" if has_sign(points) else form.get("kind", "")
    return HouseRule(form.get("text", ""), read_number(points), kind)
