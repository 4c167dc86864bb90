"""Importing a file, with a preview before anything is stored."""

from flask import Blueprint, abort

from scorekeeper.web.links import PREFIX

blueprint = Blueprint("imports", __name__)


@blueprint.get("/import")
def start() -> str:
    abort(501)


@blueprint.get(f"{PREFIX}/import")
def into_table() -> str:
    abort(501)
