"""Shows a refusal beside its form, by drawing the form's page again."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import NamedTuple

from flask import current_app, g, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from scorekeeper.rummy.problems import NotFoundError, RefusedError
from scorekeeper.web.http.errors import status_of, wants_json

View = Callable[..., ResponseReturnValue]


class Refusal(NamedTuple):
    """For the macros in templates/_refusals.html, as `g.refusal`."""

    message: str
    page: str  # the address that Back and a reload lead to


def refused_on(endpoint: str) -> Callable[[View], View]:
    """Names the page that holds a route's form."""

    def decorate(view: View) -> View:
        @wraps(view)
        def attempt(**values: object) -> ResponseReturnValue:
            try:
                return view(**values)
            except (RefusedError, BadRequest) as error:
                if wants_json():
                    raise
                is_bad = isinstance(error, BadRequest)
                message = getattr(error, "description", str(error))
                status = 400 if is_bad else status_of(error)
            try:
                return _page(endpoint, values, message), status
            except NotFoundError:  # Its round or game has gone, and History tells how.
                return _page("history.show", {}, message), status

        return attempt

    return decorate


def _page(endpoint: str, values: dict[str, object], message: str) -> str:
    view = current_app.view_functions[endpoint]
    own = {name: values[name] for name in signature(view).parameters}
    g.refusal = Refusal(message, url_for(endpoint, **own))  # type: ignore[arg-type]
    return str(view(**own))
