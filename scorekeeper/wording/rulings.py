"""The referee's rulings in English."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.rummy.cards import RANKS, labelled, plural_rank
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.referee.position import Alternative, NearMeld, PublicRuling, Ruling
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.kinds import contract_words
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.rummy.words import counted, listed
from scorekeeper.wording.remarks import NO_MELD, said

SENTENCES = NO_MELD | {
    # Any question
    "totals_only": "This table keeps totals only, so we do not know its game’s rules.",
    "too_many_ways": "There are too many ways to try. Pin the wild cards, like JK=8C.",
    "round_unknown": "We need to know which round it is.",
    "wild_rank_unknown": "We need to know which rank is wild.",
    "wild_meaning_unknown": "We need to know what the wild card in {melds} stands for.",
    "assumes_run": "That takes {cards} to be {others}; if it is not, there is another way.",
    "assumes_set": "That takes {cards} to be {rank}; if it is not, there is another way.",
    "grouping_unknown": "We need to know how the cards on the table are grouped.",
    "pile_untold": "Which cards are in the discard pile?",
    "hand_untold": "Which cards do you hold?",
    "melds_untold": "Which melds are on the table?",
    "draw_untold": "What did you draw in this turn?",
    "yes_so_far": "Without knowing that, it would be yes.",
    "no_so_far": "Without those, it would be no.",
    "own_rule_first": "Where it applies, our house rule comes first: “{text}”",
    "new_meld": "{cards} is a meld.",
    "lays_off": "{cards} {play} on {others}.",
    "opening_not_reached": "A first lay-down must be worth {limit}, and these fall short.",
    "contract_first": "The round’s contract must go down first.",
    "own_meld_first": "You must start a meld of your own before you lay off.",
    "whole_hand_or_nothing": "In the last round the whole hand goes down at once, with no discard.",
    # What can I play?
    "play_worth": "That puts {points} on the table.",
    "play_saves": "That gets {points} out of your hand.",
    "nothing_left": "No card would be left.",
    "best_found": "There were too many ways to try them all, so a better one may exist.",
    "melds_wait_for_knock": "Melds stay in your hand until someone knocks.",
    "no_meld_in_hand": "Your hand holds no set or run.",
    "nothing_plays": "Your hand holds no set or run, and no card fits a meld on the table.",
    "nothing_lays_off": "No card fits a meld on the table.",
    "contract_not_in_hand": "This round’s contract is {contract}, and you do not hold it yet.",
    "no_contract_in_hand": "You do not hold any round’s contract yet.",
    "no_discard_left": "It would leave you no card that you may discard.",
    "no_way": "Your cards do not allow that.",
    "table_may_take_more": "Add the table’s melds to see what you could lay off.",
    "wild_rank_may_give_more": "Say which rank is wild, since that may change the best play.",
    # Melding and laying off
    "left_over": "However they are grouped, something is left over, such as {cards}.",
    "melds_below_opening": "They are worth {number}, and a first lay-down must be worth {limit}.",
    "sets_differ": "A contract’s sets must be of different ranks.",
    "contract_is_down": "Once your contract is down, you may only lay off.",
    "with_the_contract": "It can go down only with the rest of the contract.",
    "if_whole_hand": "In the last round it must be your whole hand, with no discard.",
    "set": "{cards} is a set.",
    "run": "{cards} is a run.",
    "set_worth": "{cards} is a set, worth {number}.",
    "run_worth": "{cards} is a run, worth {number}.",
    "declare_wild": "Say what the wild card stands for; it cannot change later.",
    "not_in_deck": "This table’s deck has no {cards}.",
    "too_many_copies": "This table’s deck has {limit} {cards}.",
    "not_in_contract": "This round’s contract is {contract}, with no such meld.",
    "in_no_contract": "No round’s contract has such a meld.",
    "whole_contract": "That is the whole contract: {contract}.",
    "not_the_contract": "This round’s contract is {contract}, and these cards are not that.",
    "no_contract": "These cards are not any round’s whole contract.",
    "not_a_meld": "{cards} is not a meld.",
    "runs_touch": "Two runs of one suit need a gap or an overlap when they go down. "
    "A lay-off may close the gap.",
    "meld_below_opening": "It is worth {number}, and a first lay-down must be worth {limit}.",
    "add_to_reach_opening": "It may go down with other cards that make up the rest.",
    "stay_in_hand": "The cards stay in the hand.",
    "stay_in_hand_for_now": "The cards stay in the hand for now.",
    "fits_no_meld": "{cards} does not fit any meld on the table.",
    "not_all_fit": "{cards} do not all fit the melds on the table.",
    "what_melds_take": "A set takes its own rank, and a run the next card at either end.",
    "wilds_are_limited": "This table also limits the wild cards in a meld.",
    "one_way_allows": "One way would allow it:",
    "lay_on_meld": "Lay them on the meld.",
    "lay_in_front": "Lay them in front of you.",
    "score_on_meld": "Lay them on the meld; they score for you.",
    "score_in_front": "Lay them in front of you; they score for you.",
    # Swapping for a wild
    "no_swapping": "At this table a wild card stays where it was laid.",
    "swap_in_runs_only": "A wild card may be won from a run, but not from a set.",
    "no_wild_stands_for": "{cards} cannot take the place of any wild card on the table.",
    "wild_stays": "Your card stays in the hand.",
    "swap_for_wild": "Swap {cards} for the wild card in {others}.",
    "swap_done": "Do it in your own turn, and take the wild card into your hand.",
    "swap_scores_for_other": "Do it in your own turn, and take the wild card into your hand. "
    "Your card then counts for whoever had laid the wild one.",
    "other_ways_for_wilds": "If a wild card on the table stands for something else, "
    "there is another way.",
    # Taking the pile
    "whole_pile_by_its_top": "Only the top card can be taken, and the whole pile comes with it.",
    "no_help_from_beneath": "The cards beneath it may not help.",
    "whole_pile_comes": "The whole pile comes with it.",
    "special_not_taken": "A special card only comes along with a card beneath it.",
    "pile_stopped": "After a Stop card, the next player may not take from the pile.",
    "pile_red_draw": "After a Red Draw card, the next player draws two from the stock.",
    "top_discard_only": "Only the top discard may be taken.",
    "may_keep_top": "You may take the top discard and keep it.",
    "no_throwing_back": "You may not throw it straight back.",
    "pickup_starts_no_meld": "{cards} would have to start a new meld this turn, "
    "and it cannot{even_with_above}.",
    "pickup_unplayable": "{cards} would have to be melded or laid off this turn, "
    "and it cannot{even_with_above}.",
    "no_hand_given": "No cards in hand were given.",
    "draw_instead": "Draw from the stock instead.",
    "take_and_play": "Take {cards}, and play {others} this turn.",
    "keep_a_discard": "Keep a card to discard: {cards} may not be your last.",
    "pickup": "The pickup is {cards}.",
    # Calling Rummy
    "calls_not_played": "This table does not play calling “Rummy”.",
    "call_on_own_discard": "Nobody may call on their own discard.",
    "call_after_draw": "It is too late once the next player has drawn.",
    "call_after_round": "That discard ended the round.",
    "discard_unplayable": "The latest discard cannot be laid off.",
    "pile_unplayable": "Nothing in the pile can be laid off or makes a meld "
    "without a card from a hand.",
    "table_may_give_more": "With melds on the table, a deeper card might play and come too.",
    "play_goes_on": "Play goes on.",
    "may_come_too": "{cards} may come too, depending on a wild card.",
    "caller_scores": "The caller takes {cards}, scores what plays and does not discard. "
    "The next turn is the caller’s.",
    "caller_plays": "The caller takes {cards}, melds and discards. "
    "Play passes to the caller’s left.",
    "caller_lays_off": "The caller lays off {cards}, and play goes on from where it was.",
    "discarder_not_out": "The player who discarded is not out, and draws a card.",
    # Discarding
    "pickup_unplayed": "{cards} came from the pile and must be played before you discard.",
    "play_it_first": "Meld it or lay it off first.",
    "just_taken": "You have only just drawn {cards} from the pile.",
    "just_drawn": "You have only just drawn {cards} from the stock.",
    "discard_another": "Discard another card.",
    "free_to_discard": "Nothing holds {cards} back.",
    "unless_last_card": "It would be different if that were your last card.",
    "unless_played": "It would be different if you have played the {cards} that you drew.",
    "can_be_slapped": "{cards} can then be slapped. If it is, you are not out: you draw a card "
    "and play goes on. If nobody slaps, you are out.",
    "may_be_slapped": "You are out, unless {cards} can be played and is slapped: "
    "then you draw a card and play goes on.",
    "pile_may_be_slapped": "That discard cannot be laid off, so you are out, "
    "unless the pile holds another play and is slapped.",
    "turn_ends": "That ends your turn.",
    "next_misses_turn": "The next player misses a turn.",
    "next_may_not_take": "The next player may not take from the pile.",
    "next_draws_two": "The next player draws two from the stock.",
    "discard_two_more": "Discard two more cards; only the last can affect the next player.",
    "barred_as_last": "{cards} was on top of the cards you took, "
    "so it cannot be your last discard.",
    "last_card_may_go": "{cards} is your last card, and may go.",
    "out": "You are out.",
    "floating": "It could be laid off, so you are not out: you float, with no cards.",
    "out_or_floating": "You are out, unless it could be laid off: then you float, with no cards.",
    # Going out and knocking
    "discard": "Discard {cards}.",
    "discard_instead": "So discard {cards} instead.",
    "discard_or": "Discard {cards} or, if you may not throw that straight back, {others}.",
    "only_discard": "Discard {cards}; no other card will do.",
    "discard_both": "Use Discard 2 to discard {cards}.",
    "discard_special": "Discard a special card.",
    "only_specials_left": "Special cards do not keep you in.",
    "stock_assumed": "We took it that you drew from the stock.",
    "round_ends": "The round ends at once.",
    "out_needs_all": "All of your cards, or all but a discard, must go on the table.",
    "out_needs_discard": "All of your cards but a last discard must go on the table, "
    "and that discard may not be the top card of a pickup.",
    "out_needs_unplayable": "All of your cards but one that cannot be played must go on the table.",
    "no_way_out": "That cannot be done.",
    "no_way_out_with_two": "That cannot be done, even with Discard 2.",
    "must_be_played": "{cards} must be among those played.",
    "contract_assumed": "We took it that your contract is down, so cards can only be laid off.",
    "keep_playing": "Play on.",
    "no_knocking": "There is no knocking in this game.",
    "go_out_instead": "Go out instead.",
    "gin": "Every card melds: that is gin.",
    "big_gin": "Every card melds, with no discard: that is big gin, with a bonus of {number}.",
    "no_undercut": "Your opponent may not lay off, and cannot undercut you.",
    "least_deadwood": "Your least deadwood is {cards}, worth {number}.",
    "may_be_undercut": "Your opponent then lays off, "
    "and undercuts you with deadwood as low as yours.",
}


class Explanation(NamedTuple):
    headline: str
    reason: str
    then: str
    hand: str  # what a best play leaves, for where the cards cannot be drawn
    rule: str
    alternative: str

    @property
    def message(self) -> str:
        return " ".join(filter(None, [f"{self.headline}.", *self[1:]]))


class Announcement(NamedTuple):
    question: str
    headline: str
    text: str


def explanation(question: str, ruling: Ruling, *, has_own_rule: bool = False) -> Explanation:
    """For the player who asked, at a table that may have a house rule of its own about it."""
    headline = _headline(question, ruling.verdict, has_own_rule)
    rule = _rule(ruling.rule, ruling.setting)
    elsewhere = _elsewhere(ruling.alternative) if ruling.alternative else ""
    left = f"You would still hold {labelled(ruling.left)}, worth {ruling.left_points}."
    hand = " ".join([*([left] if ruling.left else []), *map(_near_meld, ruling.near_melds)])
    return Explanation(headline, _told(ruling.reason), _told(ruling.then), hand, rule, elsewhere)


def _near_meld(near: NearMeld) -> str:
    needs = listed((card.label for card in near.needs), "or")
    return f"{labelled(near.cards)} is one card short of a meld: {needs}."


def announcement(ruling: PublicRuling) -> Announcement:
    """For everyone. It may come from an imported file, so what is not understood is left out."""
    if not ruling.question and len(ruling.remarks) == len(Announcement._fields):
        return Announcement(*(remark.text for remark in ruling.remarks))  # Format 1 kept words.
    known = QUESTIONS.get(ruling.question)
    question = known.asked.format(labelled(ruling.cards)) if known else ""
    text = f"{_told(ruling.remarks)} {_rule(ruling.rule, ruling.setting)}".strip()
    has_own_rule = any(remark.code == "own_rule_first" for remark in ruling.remarks)
    return Announcement(question, _headline(ruling.question, ruling.verdict, has_own_rule), text)


def _headline(question: str, verdict: str, has_own_rule: bool) -> str:
    known = QUESTIONS.get(question)
    yes, no = (known.yes, known.no) if known else ("Yes", "No")
    if has_own_rule:
        yes, no = (f"{word}, unless our house rule says otherwise" for word in ("Yes", "No"))
    return {"yes": yes, "no": no}.get(verdict, "It depends")


def _told(remarks: Iterable[Remark]) -> str:
    return " ".join(filter(None, map(_sentence, remarks)))


def _sentence(remark: Remark) -> str:
    melds = contract = remark.text
    with suppress(ValueError, IndexError):  # Notation that cannot be read is shown as it is.
        if remark.code == "wild_meaning_unknown":
            melds = listed(labelled(read_cards(meld)) for meld in remark.text.split(","))
        if "{contract}" in SENTENCES.get(remark.code, ""):
            contract = contract_words(OPTIONS["contracts"].read(remark.text)[0])
    play = "plays" if len(remark.cards) == 1 else "play"
    above = ", even with the cards above it" if remark.others else ""
    rank = plural_rank(remark.number) if remark.number in RANKS else ""
    return said(
        remark,
        SENTENCES,
        melds=melds,
        contract=contract,
        play=play,
        even_with_above=above,
        rank=rank,
        points=counted(remark.number, "point"),
    )


def _rule(name: str, setting: str) -> str:
    with suppress(KeyError, ValueError):
        return f"Rule: {_setting(name, setting)}."
    return ""


def _setting(name: str, text: str) -> str:
    option = OPTIONS[name]
    return f"{option.title} — {option.kind.say(option.read(text))}"


def _elsewhere(other: Alternative) -> str:
    answer = "it would depend" if other.verdict == "depends" else f"it would be {other.verdict}"
    for house in HOUSE_RULES.values():
        if house.options == {other.option: other.setting}:
            return f"With the house rule {house.title}, {answer}."
    return f"At tables with “{_setting(other.option, other.setting)}”, {answer}."
