"""What a phone needs in order to enter rounds without asking: decks, values and entries so far."""

from dataclasses import replace

from scorekeeper.rummy.cards import ACE, KING, Card, Cards
from scorekeeper.rummy.entries import CARD_ZONES, tapes_of, zones_of
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.round import NOBODY, Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring.provisional import card_worth, ending_of
from scorekeeper.rummy.tape import needs_zones_apart, zones_apart
from scorekeeper.services.entries import revision
from scorekeeper.web.http import sent
from scorekeeper.wording.history import described

MOST_TROUBLED = 3
WAYS: tuple[sent.Way, ...] = ("keypad", "text", "sums", "totals")


def troubled_rounds(game: Game) -> list[ScoredRound]:
    """Those that the scorecard offers to settle."""
    return [each for each in game.rounds if each.verdict.status != "ok"][-MOST_TROUBLED:]


def round_owed_by(game: Game, person: str) -> ScoredRound:
    """The first round that others have entered and they have not, or else the one being played."""
    begun = (it for it in game.rounds if not it.posted and it.round.rules.scoring != "totals")
    return next(
        (it for it in begun if it.round.entries and person in it.round.missing), game.current
    )


def round_facts(game: Game, scored: ScoredRound, table: Table) -> sent.Round:
    round_, rules = scored.round, scored.round.in_force
    deck = rules.deck(len(round_.players))
    return {
        "id": scored.id,
        "gameId": game.id,
        "number": scored.number,
        "isStarted": scored is not game.upcoming,
        "isPosted": bool(scored.posted),
        "dealer": round_.dealer if scored is not game.upcoming or game.knows_next_dealer else None,
        "scoring": rules.scoring,
        "floats": rules.going_out == "float",
        "asksWild": rules.wild_rank == "each_round",
        "wild": [str(card) for card in deck if card.rank and rules.is_wild(card)],
        "wildRank": round_.wild,
        "apart": list(zones_apart(rules)),
        "tapeWay": tape_way(round_),
        "out": out_field(round_.out),
        "atOnce": bool(round_.at_once),
        "copies": {str(card): copies for card, copies in deck.items()},
        "worth": {str(card): _worth(rules, card) for card in deck},
        "worthIfWild": _worth_if_wild(rules) if rules.wild_rank == "each_round" else {},
        "doublesFours": rules.double_fours,
        "ending": _ending(rules),
        "players": [_player_facts(scored, person, table) for person in round_.players],
    }


def _worth(rules: Rules, card: Card) -> sent.Worth:
    table, hand, held, is_guess = card_worth(rules, card)
    return {"table": table, "hand": hand, "held": held, "isGuess": is_guess}


def _ending(rules: Rules) -> sent.Ending:
    ending = ending_of(rules)
    return {
        "hand": ending.hand,
        "gain": ending.gain,
        "bonus": ending.bonus,
        "freesHands": ending.frees_hands,
        "atOnce": ending.at_once,
        "doubles": ending.doubles,
    }


def _worth_if_wild(rules: Rules) -> dict[int, sent.Worth]:
    ranks = range(ACE, KING + 1)
    return {rank: _worth(replace(rules, wild_rank=rank), Card(rank, "S")) for rank in ranks}


def tape_way(round_: Round) -> sent.Way:
    return "sums" if needs_zones_apart(round_.rules) else "totals"


def way_to_show(round_: Round, person: str, table: Table) -> sent.Way:
    """The way that can show a player's entry whole, or else the one that they used last."""
    entry, usual = round_.entries.get(person), table.way_of(person)
    if round_.rules.scoring == "totals" or (entry and entry.total is not None):
        return "totals"
    if entry is None:
        return next((way for way in WAYS if way == usual), "keypad")
    if tapes_of(entry):
        return "sums"
    return "text" if usual == "text" else "keypad"


def out_field(out: str | None) -> str:
    return "nobody" if out == NOBODY else out or ""


def card_fields(entry: Entry) -> dict[str, str]:
    zones = zones_of(entry).items()
    return {zone: text for zone, text in zones if zone in CARD_ZONES and text != "none"}


def card_faces(entry: Entry) -> sent.Cards:
    return {"table": face_names(entry.table_cards), "hand": face_names(entry.hand)}


def face_names(cards: Cards) -> list[str]:
    return [str(card.face) for card in cards]


def _faulty_zone(scored: ScoredRound, entry: Entry) -> sent.Zone | None:
    faulty = {card.face for fault in scored.verdict.faults for card in fault.cards}
    if any(card.face in faulty for card in entry.table_cards):
        return "table"
    return "hand" if any(card.face in faulty for card in entry.hand) else None


def _player_facts(scored: ScoredRound, person: str, table: Table) -> sent.Player:
    round_, entry = scored.round, scored.round.entries.get(person)
    return {
        "id": person,
        "name": table.names[person],
        "isMissing": person in round_.missing,
        "isAway": person in round_.away,
        "points": scored.posted.scores[person] if scored.posted else scored.points_so_far(person),
        "adjustment": round_.adjustment(person),
        "way": way_to_show(round_, person, table),
        "revision": revision(entry),
        "said": described(entry),
        "text": card_fields(entry or Entry()),
        "cards": card_faces(entry or Entry()),
        "tapes": tapes_of(entry or Entry()),
        "faultyZone": _faulty_zone(scored, entry or Entry()),
    }
