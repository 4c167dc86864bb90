"""Plays legal turns in every game, by its own reading of the rules, so as to judge the referee."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass

from scorekeeper.rummy.cards import Card, Pin
from tests.sheets import PLAYERS
from tests.simulation import Laid, Played, layoffs, new_melds, rank_of, span_is_legal


@dataclass
class Turn:
    player: str
    before: Played  # once the player has drawn
    after: Played  # before the discard
    pile: tuple  # before the draw
    drew: tuple
    drew_from: str
    discard: Card | None = None

    @property
    def goes_out(self):
        return all(c.is_special for c in without(self.after.hands[self.player], [self.discard]))


def without(cards, removed):
    return list((Counter(cards) - Counter(removed)).elements())


def pinned(rules, meld):
    """The meld's cards, with each wild as its player declared it."""
    ranks = [meld.rank or rank_of(meld.low + step) for step in range(len(meld.cards))]
    return tuple(
        card.pinned(Pin("" if meld.suit else "set", rank, meld.suit))
        if rules.is_wild(card)
        else card
        for (_, card), rank in zip(meld.cards, ranks, strict=True)
    )


def within_limit(rules, meld):
    wilds = sum(rules.is_wild(card) for _, card in meld.cards)
    return rules.wild_limit == "any" or wilds <= 1


def put(played, player, meld):
    played.melds.append(meld)
    played.hands[player] = without(played.hands[player], [card for _, card in meld.cards])


def lay_off(played, player, card, meld, end):
    meld.cards.insert(len(meld.cards) if end > 0 else 0, (player, card))
    meld.low -= end < 0
    played.hands[player].remove(card)


def melds_for(rules, need, player, hand):
    wilds = [card for card in hand if rules.is_wild(card)]
    naturals = [card for card in hand if not rules.is_wild(card)]
    for rank in range(1, 14):
        same = [card for card in naturals if card.rank == rank]
        if need.kind == "set" and same and len(same + wilds) >= need.size:
            yield Laid([(player, card) for card in (same + wilds)[: need.size]], rank=rank)
        for suit in "SHCD" if need.kind == "run" and span_is_legal(rules, rank, need.size) else "":
            wanted, spare = [Card(rank_of(rank + n), suit) for n in range(need.size)], list(wilds)
            if sum(card not in naturals for card in wanted) <= min(len(wilds), need.size - 1):
                cards = [card if card in naturals else spare.pop() for card in wanted]
                yield Laid([(player, card) for card in cards], suit=suit, low=rank)


def clash(rules, one, other):
    if one.suit and one.suit == other.suit and not rules.runs_touch:
        return any(a.low + len(a.cards) == b.low for a, b in ((one, other), (other, one)))
    return rules.sets_differ and one.rank and one.rank == other.rank


def go_down(rng, played, player):
    """Whether the round's contract was found."""
    rules, down = played.rules, []
    for need in rules.contract:
        hand = [card for card in played.hands[player] if not card.is_special]
        melds = [
            meld
            for meld in melds_for(rules, need, player, hand)
            if within_limit(rules, meld) and not any(clash(rules, meld, other) for other in down)
        ]
        if not melds:
            return False
        down.append(
            min(melds, key=lambda m: (sum(rules.is_wild(c) for _, c in m.cards), rng.random()))
        )
        put(played, player, down[-1])
    return True


def play_cards(rng, played, player, owed):
    """Plays at random, beginning with any card that is owed. Whether that was legal so far."""
    rules = played.rules
    if rules.contract and not played.table(player) and not go_down(rng, played, player):
        return False
    while owed or rng.random() < 0.93:
        hand = [card for card in played.hands[player] if not card.is_special]
        plays = [] if rules.contract else list(new_melds(rules, player, hand))
        plays = [meld for meld in plays if not owed or (player, owed) in meld.cards]
        may_lay_off = played.table(player) or not rules.layoff_needs_meld
        if may_lay_off and not (owed and rules.pickup_for == "new_meld"):
            cards = [owed] if owed else hand
            plays += [
                (card, *where) for card in cards for where in layoffs(rules, played.melds, card)
            ]
        if not plays:
            return not owed
        play, owed = rng.choice(plays), None
        put(played, player, play) if isinstance(play, Laid) else lay_off(played, player, *play)
        if not all(within_limit(rules, meld) for meld in played.melds):
            return False
    return True


def end_turn(rng, turn):
    """Picks the discard. Whether the turn as a whole was legal."""
    rules, player = turn.after.rules, turn.player
    hand = [card for card in turn.after.hands[player] if not card.is_special]
    is_first = turn.after.table(player) and not turn.before.table(player)
    if is_first and turn.after.table_points(player) < rules.opening:
        return False
    if is_first and rules.goes_down_whole:
        return not hand
    if not hand:
        return rules.going_out == "any"
    barred = {"pile_card": ["pile"], "stock_card": ["stock"], "both": ["pile", "stock"]}
    if len(hand) > 1 and len(turn.drew) == 1 and turn.drew_from in barred[rules.no_throwback]:
        hand = without(hand, turn.drew)
    elif len(hand) == 1 and rules.going_out == "discard" and turn.drew_from == "pile":
        hand = without(hand, turn.drew[-1:])
    elif len(hand) == 1 and rules.going_out == "float":
        hand = [card for card in hand if not any(layoffs(rules, turn.after.melds, card))]
    turn.discard = rng.choice(hand) if hand else None
    return bool(hand)


def try_turn(rng, played, player, pile, stock, *, is_bold):
    rules, before = played.rules, deepcopy(played, {id(played.rules): played.rules})
    depth = rng.randint(1, min(len(pile), 4) if rules.pile_reach == "any" else 1)
    source, drew = (
        ("pile", pile[-depth:]) if is_bold and rng.random() < 0.5 else ("stock", stock[-1:])
    )
    if source == "pile" and drew[0].is_special:
        return None
    before.hands[player] += drew
    after = deepcopy(before, {id(rules): rules})
    turn = Turn(player, before, after, tuple(pile), tuple(drew), source)
    may_keep = source == "stock" or (depth == 1 and rules.top_discard == "may_keep")
    melds = is_bold and rules.scoring != "gin"
    if melds and not play_cards(rng, after, player, None if may_keep else drew[0]):
        return None
    return turn if end_turn(rng, turn) else None


def turns(rng, rules, players):
    """A round under rules that are narrowed to it. Most ranks are left out, so that much plays."""
    low, span = rng.choice([0, 3, 6]), 13 if rules.contract else 8
    deck = Counter(rules.deck(players)).elements()
    stock = [card for card in deck if not card.rank or (card.rank - 1 - low) % 13 < span]
    rng.shuffle(stock)
    size = {"gin": 10, "melds": 5}.get(rules.scoring) or sum(n.size for n in rules.contract) + 1
    played = Played(rules, {name: [] for name in PLAYERS[:players]})
    for player, hand in played.hands.items():
        rigged = Played(rules, {player: list(stock)})
        if rules.contract and go_down(rng, rigged, player):
            hand += rigged.table(player)[1:]
            stock = without(stock, hand)
            rng.shuffle(stock)
        hand += [stock.pop() for _ in range(size - len(hand) - rules.goes_down_whole)]
    pile = [stock.pop()]
    for player in PLAYERS[:players] * len(stock):
        tries = (try_turn(rng, played, player, pile, stock, is_bold=n < 6) for n in range(7))
        if not stock or not (turn := next(filter(None, tries), None)):
            return
        yield turn
        if turn.goes_out:
            return
        del (pile if turn.drew_from == "pile" else stock)[-len(turn.drew) :]
        played = deepcopy(turn.after, {id(rules): rules})
        played.hands[player].remove(turn.discard)
        pile.append(turn.discard)
