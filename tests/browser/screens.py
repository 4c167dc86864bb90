"""A walk through every screen, for tests of what must hold on all of them."""

import re
from pathlib import Path

from tests.sheets import sheet_text
from tests.tabletop import photo_of

UNREADABLE = Path(__file__).with_name("unreadable.js").read_text("utf-8")
NAMES = ["Wolfeschlegelsteinhausenbergerdorff", "Александра Владимировна", "عبد الرحمن بن عبد العزيز", "山田太郎", "Zoë 🃏", "=1+1", "<b>Bob</b>", "Mary Jo"]  # fmt: skip
LONG_NAMES = ["Bartholomew-James", "Grandma Josephine", "Christopher", "Alexandra Maria", "Great-Uncle Wolfgang", "Mary Jo", "Maximilian", "Annabelle"]  # fmt: skip


def crowded_table(server):
    totals = "\n".join(f"{name} total: {n * 45 - 60}" for n, name in enumerate(NAMES))
    troubled = f"{NAMES[0]} table: A-3H JK\n{NAMES[0]} hand: 4D 4D BONUS\n{NAMES[1]} hand: 4D"
    rounds = "".join(f"round\n{lines}\n" for lines in (totals, totals, troubled))
    return server.table(f"rules: wild-500 + rummy-slap\nplayers: {', '.join(NAMES)}\n{rounds}")


def every_screen(visitor, server):
    """Goes to each screen in turn, by the links that a player would follow."""
    play = crowded_table(server)["play"]
    for path in (server.owner_path, "/import", "/referee?q=joker", "/nowhere", play, "/", "/new"):
        yield visitor.go(path)
    cells = f"Date,{NAMES[0]},{NAMES[2]},Beers\n1/2/19,515,-40,1\n1/3/19,20,505,4\n1/4/19,5,600,2"
    visitor.go(f"{play}/import").page.get_by_label("Or paste cells").fill(cells)
    yield visitor.tap("Preview").sees("2 questions")
    yield visitor.go(f"{play}/tally")
    more = visitor.go(f"{play}/more").page.locator(":is(.menu, .tabs) a:not([data-download])")
    for path in {link.get_attribute("href") for link in more.all()}:
        yield visitor.go(path)
    yield visitor.go(f"{play}/rules/settle?option=ace_runs&option=low_ace")
    yield visitor.go(f"{play}/rules").tap("Change the rules").sees("Which game?").open_everything()
    visitor.page.get_by_label("Ace left in hand").fill("20")
    yield visitor.tap("Use these rules")
    visitor.go(play).tap(f"Edit {NAMES[0]}").sees("was entered by")
    yield visitor
    yield visitor.photograph(photo_of("5-6S JK", "2C 9D, QC")).sees("Check the marked group")
    yield visitor.tap("See the marked photo")
    yield visitor.tap("Back to the groups", "Accept").sees("In no meld so far")
    for way in ("Type", "Add up", "Count laid down and in hand separately"):
        yield visitor.tap(way)
    yield visitor.go(play).tap("Enter everyone’s cards", "Save")
    yield visitor.tap("Yes, no cards").sees("Saved for")
    yield visitor.go(play).tap(re.compile("^Hide"), "3 needs a look")
    yield from screens_of_the_referee(visitor, play)
    yield visitor.go(server.table(sheet_text("Ann total: 510 | Bob total: 3"))["play"])
    yield visitor.go(server.table(sheet_text(rules="5000"))["play"])
    yield visitor.tap("Enter everyone’s cards")
    yield from screens_without_the_server(visitor, server)


def screens_of_a_game(visitor, server, names):
    """Those that show names and scores, from the first deal to the result."""

    def scores(last):
        totals = [*range(-45, 400, 19)][: len(names) - 1]
        return "".join(
            f"{name} total: {n}\n" for name, n in zip(names, [*totals, last], strict=True)
        )

    table = server.table(f"players: {', '.join(names)}")
    play, rounds = table["play"], table["api"] + "/rounds"
    yield visitor.go(play)
    server.call("PUT", f"{rounds}/1", scores(120) + f"{names[-1]} adjust: -25\nout: {names[0]}")
    server.call("PUT", f"{rounds}/2", scores(160))
    hands = "".join(f"{name} hand: {rank}D\n" for rank, name in enumerate(names[1:], 2))
    server.call("PUT", f"{rounds}/3", f"{names[0]} table: 5H 6H 9S 2D\n{hands}")
    yield visitor.sees("Let it stand")
    yield visitor.tap(names[-1], re.compile("^Hide"))
    yield visitor.tap("3 needs a look")
    server.call("PUT", f"{rounds}/3", scores(5))
    visitor.go(play).has_its_copy().connect(False)
    yield visitor.tap("For everyone", "Add up")
    yield visitor.add_up(*[128] * len(names)).sees("not checked")
    visitor.connect(True).has_sent_all()
    server.call("PUT", f"{rounds}/5", scores(600))
    yield visitor.sees("wins!").sees("Rematch")
    yield visitor.tap("Send result")
    more = visitor.go(f"{play}/more").page.locator(":is(.menu, .tabs) a:not([data-download])")
    for path in ["/", *sorted({link.get_attribute("href") for link in more.all()})]:
        yield visitor.go(path).open_everything()


def screens_of_the_referee(visitor, play):
    for game in ("progressive", "gin-500", "tally"):
        yield visitor.go(f"/how-to-play?rules={game}")
    yield visitor.go(f"{play}/how-to-play").try_("stock").sees("face-down")
    yield visitor.tap("Glossary")
    yield visitor.go(f"{play}/referee/call").tap_cards("5S 5H 5D")
    yield visitor.tap("Laid down").tap_cards("8-10C").tap("Ask")
    yield visitor.tap("Show everyone")
    visitor.go(f"{play}/referee/take").photograph(photo_of("4D JC 8H, 5-7S", "2C 9D"))
    yield visitor.sees("Tap the card that you want").tap("From the jack of clubs")
    yield visitor.tap("Accept").sees("Undo photo")
    yield visitor.go(f"{play}/referee/go-out").tap_cards("2C").tap("Drew").tap_cards("4H 9S")
    yield visitor.tap("Ask").sees("Which melds")
    visitor.go(f"{play}/rules/settle").page.get_by_role("textbox").first.fill(f"K♠ A♠ 2♠ is a run for {NAMES[0]}")  # fmt: skip
    visitor.tap("Write it down")
    yield visitor.go(f"{play}/referee?q=king+ace+two")
    yield visitor.go(f"{play}/referee/meld").tap_cards("KS AS 2S").tap("Ask").sees("unless our")


def screens_without_the_server(visitor, server):
    table = server.table(sheet_text(rules="bicycle", target=20))
    visitor.go(table["play"]).has_its_copy().connect(False)
    yield visitor.try_("Record").sees("That needs the scorekeeper")
    yield visitor.tap("Enter everyone’s cards").enter("A-7H").enter(hand="2C").sees("is ahead")
    yield visitor.sees("with ≈42").tap("Give the number")
    yield visitor.tap("No, go back", "Show")
    yield visitor.tap("Back").try_(re.compile("^Rummy")).sees("Card values")
    visitor.tap("Back")
    server.call("PUT", table["api"] + "/rounds/1", "Bob hand: 3C")
    visitor.page.context.set_offline(False)
    yield visitor.sees("Which is right?")
    yield visitor.tap(re.compile("^Keep the other")).sees("The check gave other scores")
