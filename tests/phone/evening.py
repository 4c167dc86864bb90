"""A whole game and a ruling, as both browsers play them."""

BIG = "2-KH AS AH AD QS QC QD"


def play_to_500_and_ask_the_referee(app):
    app.fill("Player 1", "Ann").fill("Player 2", "Bob").follow("Start").shows_totals(0, 0)
    for round_ in range(1, 5):
        app.tap("Enter everyone’s cards").tap_cards(BIG).tap("I went out").sees("Saved for Ann")
        app.tap_cards("2-4C").tap(app.named("Hand")).tap_cards("5D").tap(app.named("Save"))
        app.shows_totals(159 * round_, 4 * round_)
    app.sees("Ann wins!").follow("Referee", "Can these go down?").tap_cards("KS AS 2S").tap("Ask")
    app.sees("No, that cannot")
