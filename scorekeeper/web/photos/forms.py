"""What a phone sends: a picture, and then what was seen in it with what players have said."""

from base64 import b64encode
from dataclasses import replace
from typing import Annotated

from flask import abort, request
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from scorekeeper import photo
from scorekeeper.photo.seen import PicturedCard, SeenPhoto
from scorekeeper.rummy.cards import JOKER, PACK, SPECIAL_COPIES, Card
from scorekeeper.rummy.sorting import UNREAD
from scorekeeper.web.http.context import site

MOST_PHOTOS, _MOST_CARDS, _FARTHEST = 3, 330, 10**6
NO_CARD = "none"
_FACES = {str(card): card for card in (*PACK, JOKER, *(Card(name=n) for n in SPECIAL_COPIES))}


class Review(BaseModel):
    """The phone keeps this between requests. Cards are numbered on from photo to photo."""

    model_config = ConfigDict(allow_inf_nan=False)

    photos: Annotated[list[SeenPhoto], Field(min_length=1, max_length=MOST_PHOTOS)]
    named: dict[int, str] = {}  # a card, or NO_CARD
    moved: dict[int, tuple[str, str]] = {}  # a player and a zone

    @model_validator(mode="after")
    def _is_possible(self) -> "Review":
        cards = [card for each in self.photos for card in each.cards]
        faces = {face for each in cards for face in (each.card, *each.others)} - {UNREAD}
        numbers = (number for it in cards for number in (it.x, it.y, it.turn, *it.index))
        if (
            len(cards) > _MOST_CARDS
            or not faces <= {*_FACES.values()}
            or not {*self.named.values()} <= {*_FACES, NO_CARD}
            or not all(abs(number) < _FARTHEST for number in numbers)
            or not all(0 < side < _FARTHEST for each in self.photos for side in each.size)
        ):
            raise ValueError("No photo shows that")
        return self

    @property
    def as_named(self) -> list[SeenPhoto]:
        """The photos, with each card numbered and as the players have named it."""
        photos, first = [], 0
        for each in self.photos:
            numbered = each.numbered(first).groups
            groups = (tuple(filter(None, map(self._named, group))) for group in numbered)
            photos.append(replace(each, groups=tuple(filter(None, groups))))
            first += len(each.cards)
        return photos

    def _named(self, card: PicturedCard) -> PicturedCard | None:
        name = self.named.get(card.number)
        if name == NO_CARD:
            return None
        return replace(card, card=_FACES[name], is_doubtful=False, is_named=True) if name else card


def sent_review() -> Review:
    try:
        return Review.model_validate_json(request.get_data())
    except ValidationError:
        abort(422, "That photo could not be understood. Take it again.")


def sent_picture() -> tuple[SeenPhoto, str]:
    """With a small copy as a data URL. The body is the file, which a form would spool to disk."""
    read_photo = site().host.read_photo or abort(404, photo.NOT_INSTALLED)
    request.max_content_length = photo.MAX_PHOTO_BYTES
    try:
        seen, jpeg = read_photo(request.get_data(cache=False))
    except photo.UnusablePhotoError as error:
        abort(422, str(error))
    return seen, f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
