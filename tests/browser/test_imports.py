from playwright.sync_api import expect

from tests.sheets import sheet_text
from tests.spreadsheets import xlsx

PASTED = "Date\tAnnie\tBob\tCal\n02/03/2019\t515\t340\t220\n09/03/2019\t410\t505\t180\n"


def test_pasted_games_are_corrected_by_taps_imported_and_undone(server, phone):
    table = server.table(sheet_text())
    ann = phone(f"{table['play']}/import")
    page, games = ann.page, ann.page.get_by_role("list", name="Games")
    page.get_by_label("Or paste cells").fill(PASTED)
    ann.tap("Preview").sees("2 games, and 3 questions").until("window.htmx")

    page.get_by_label("3 February 2019").tap()
    expect(games).to_contain_text("3 Sep 2019")
    for role, count in [("Ignore", 0), ("Player", 2), ("Ignore", 0)]:
        page.get_by_label("Column D").select_option(label=role)
        expect(games.get_by_text("Cal")).to_have_count(count)
    page.get_by_label("Row 3").select_option(label="Ignore")
    ann.sees("1 game, and")
    page.get_by_placeholder("Annie").fill("Ann")
    page.keyboard.press("Tab")
    expect(games).to_contain_text("Ann 515")
    page.get_by_label("Row 3").select_option(label="Scores")
    ann.sees("2 games, and")

    ann.tap("Import into this table").sees("Imported 2 games").sees("3 Sep 2019")
    expect(page.locator("main")).not_to_contain_text("Cal")
    ann.tap("Undo").sees("Undid: Imported 2 games")
    page.go_back(), page.go_back()
    ann.sees("Which file?")


def test_a_workbooks_sheets_are_corrected_without_scripts(phone):
    sheets = {"Lake": [["Ann", "Bob"], [300, 20], [215, 5]], "Home": [["Ann", "Bob"], [35, 20], [9, 99], [5, 10]]}  # fmt: skip
    ann = phone("/import", java_script_enabled=False)
    file = {"name": "scores", "mimeType": "application/octet-stream", "buffer": xlsx(sheets)}
    ann.page.get_by_label("Which file?").set_input_files(file)
    for button, label, choice in [
        ("Preview", "Cells shown", "Home: A1 to B4"),
        ("Update the preview", "Row 3", "Ignore"),
    ]:
        with ann.page.expect_navigation():
            ann.page.get_by_role("button", name=button, exact=True).press("Enter")
        ann.page.get_by_label(label).select_option(label=choice)
    ann.page.get_by_role("button", name="Import as new table").press("Enter")
    ann.sees_totals({"Ann": 40, "Bob": 30})
