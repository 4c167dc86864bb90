"""A round's problems, questions and hints: the cards, the cause and the way out."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from operator import and_

from scorekeeper.rummy.cards import Card, Pin, labelled, rank_word
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.kinds import Contracts, contract_words
from scorekeeper.rummy.verdicts import Answer, Question
from scorekeeper.rummy.words import counted, listed, shown
from scorekeeper.wording.names import Names
from scorekeeper.wording.remarks import NO_MELD, said

# fmt: off
PROBLEMS = {
    "not_in_deck": "{player} entered {these}, but this table plays without {why}. "
        "Remove the card or change the rules.",
    "too_many_copies": "{these} was entered by {people}, but the deck has only {limit}. "
        "Look at the cards again and remove the wrong one.",
    "not_a_meld": "{player}’s {these} is not a meld. {why} Mend the cards, or overrule.",
    "no_place": "{player}’s {these} {fit} no meld. {why}",
    "hand_missing": "{why}{specials} Add the cards that were left.",
    "out_holds_cards": "{player} went out, yet holds {these}. "
        "Empty that hand, or say who really went out.",
    "below_opening": "{player}’s table ({these}) is worth {number}, but a first lay-down must be "
        "worth {limit}. Add what is missing, or move the cards to the hand.",
    "layoff_before_meld": "{player} laid off {these} without starting a meld, which this table "
        "does not allow. Add the meld, or move the cards to the hand.",
    "contract_not_met": "This round’s contract is exactly {contract}, and {player}’s {these} "
        "{unmet} Mend the cards, or enter the hand alone.",
    "knock_too_high": "{player} knocked with {these} worth {number}, but the limit is {limit}. "
        "Check the cards and who knocked.",
    "wrong_card_count": "{player} entered {number} cards, but a hand has {limit} "
        "(one more only if the knocker melds them all). Check it against the cards.",
    "not_entered": "{player} has not entered yet.",
    "out_missing": "{why}",
    "wild_missing": "Which rank was wild this round? The cards cannot be scored without it.",
    "needs_cards": "{why}",
    "needs_grouping": "These cards can lie in too many ways to check. Type them as melds, such as "
        "“8H 9H 10H, KS KD KC”, pin any ace or wild card (AS=low, JK=8), or type the totals.",
    "needs_answer": "{asked}",
    "awarded_differs": "{player} was awarded {awarded}, which stands, but the entry now reads "
        "{reads}. Remove the awarded line to score it afresh.",
}
CAUSES = NO_MELD | {
    "no_jokers": "jokers",
    "no_specials": "special cards",
    "slip": "Was {slipped} {others}?",
    "never_melded": "Special cards are never melded, so they belong in the hand.",
    "check_pins": "Check {written}, which says where the card lies.",
    "check_cards": "Check {them}, or look for a card that was not entered.",
    "touching": "is not that. Two runs of one suit need a gap or an overlap when they go down.",
    "same_rank": "is not that. Its sets must be of different ranks.",
    "not_whole": "could not go down: in the last round, no card may stay in the hand.",
    "also_empty": "{player} has no cards in hand, like {people}, but only one player goes out.",
    "not_out": "{player} did not go out, yet has no cards in hand.",
    "out_scores": "Who went out, if anyone? It changes the score.",
    "out_decides": "Who went out in round {number}? It decides who wins.",
    "who_knocked": "Who knocked? Gin cannot be scored without that.",
    "hand_hidden": "{people} gains what {player} held, which a total does not show. "
        "Enter {player}’s cards or sums, or type {people}’s total too.",
    "gin_hidden": "{people}’s score depends on {player}’s cards. Enter them, or give both players’ "
        "final deadwood as sums, or both totals.",
}
ASKING = {
    "where_ace": "Where did {player}’s {cards} go?",
    "lies_low": "Below a 2",
    "lies_high": "Above a king",
    "lies_set": "With the aces",
    "low_with": "Low, with {cards}",
    "high_with": "High, with {cards}",
    "what_wild": "What does {player}’s {cards} stand for?",
    "what_one_wild": "What does {player}’s {cards} stand for? With several wild cards, pick any.",
    "what_wild_in": "What does {cards} stand for in {player}’s {others}?",
    "stands_for": "As {card}",
    "four_together": "Did {player}’s {cards} go down together?",
    "at_once": "All four at once",
    "not_at_once": "Not all at once",
    "few_cards": "{player} entered {count} but was dealt {limit}. Are any missing?",
}
# fmt: on
_PLACES = {"low": ", low", "high": ", high", "set": ", in a set"}
_AS_A_SUM = {"out_holds_cards": "cards", "below_opening": "a sum", "knock_too_high": "deadwood"}


def problem_text(problem: Problem, names: Names, question: Question | None = None) -> str:
    """Given the question, `needs_answer` also says how to answer it in a scoresheet."""
    why, is_one = problem.why or Remark(""), len(problem.cards) == 1
    if why.code == "text":
        return why.text
    facts = {
        "player": names[problem.player or ""],
        "people": _people(why, names),
        "these": labelled(problem.cards) or _AS_A_SUM.get(problem.code),
        "fit": "fits" if is_one else "fit",
        "them": "it" if is_one else "them",
        "slipped": "it" if is_one else f"{labelled(why.cards)} really",
        "specials": " Special cards do not count." if why.cards else "",
        "contract": _contract(why.text),
        "unmet": CAUSES.get(why.code, "is not that."),
        "asked": _asked(question, names) if question else "A question is open.",
        "awarded": shown(why.number),
        "reads": shown(why.limit),
    }
    return said(why, {why.code: PROBLEMS[problem.code]}, why=said(why, CAUSES, **facts), **facts)


def asking(remark: Remark, name: str = "") -> str:
    """A question or a hint for a player, or an answer."""
    stood_for = "".join(_stood_for(card.pin) for card in remark.cards if card.pin)
    return said(remark, ASKING, player=name, count=counted(remark.number, "card"), card=stood_for)


def _stood_for(pin: Pin) -> str:
    card = Card(pin.rank, pin.suit).label if pin.suit else rank_word(pin.rank)
    article = "" if pin.suit else "an " if card in ("ace", "eight") else "a "
    return article + card + _PLACES.get(pin.place, "")


def _people(why: Remark, names: Names) -> str:
    times = {1: "", 2: " twice"}
    counts = Counter(why.people).items()
    return listed([names[p] + times.get(count, f" {count} times") for p, count in counts] or [""])


def _contract(text: str) -> str:
    with suppress(ValueError, IndexError):
        return contract_words(Contracts().read(text.lower())[0])
    return text


def _asked(question: Question, names: Names) -> str:
    player, prompt, answers = question
    choices = " / ".join(asking(answer.label) for answer in answers)
    way_out = f"It changes the score, so {_how_to_answer(answers)}."
    return f"{asking(prompt, names[player])} ({choices}) {way_out}"


def _how_to_answer(answers: tuple[Answer, ...]) -> str:
    """Answers about an ace or a wild differ in a pin; those about four only in their grouping."""
    cards = [Counter(answer.entry.cards) for answer in answers]
    if pins := [str(card) for each in cards for card in each - reduce(and_, cards)]:
        return f"write {listed(pins, 'or')}"
    return "write the melds as they went down, and any later card under layoffs"
