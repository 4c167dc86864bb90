import pytest

from tests.web.visitors import ON_BOTH_DATABASES, Table, Visitor

pytestmark = ON_BOTH_DATABASES


@pytest.fixture
def host(visitor):
    """A browser that has made a table, and that table's play link."""
    return visitor, visitor.get("/new").submit("/new", name=["Ann", "Bob"]).path


def test_only_the_host_replaces_a_link(app, host):
    browser, play = host
    assert Visitor(app).post(f"{play}/host/links", {"which": "both"}).status == 403
    share = browser.get(f"{play}/host").submit("/links", which="both")
    assert Visitor(app).get(play).status == 404
    assert Visitor(app).get(share.path).status == 200
    assert share.path.removesuffix("/share") in browser.get("/").links


def test_only_the_host_deletes_the_table_and_only_when_sure(app, host):
    browser, play = host
    assert Visitor(app).post(f"{play}/host/delete", {"sure": "on"}).status == 403
    assert browser.get(f"{play}/host").submit("/delete").status == 400
    assert browser.get(play).status == 200
    browser.get(f"{play}/host").submit("/delete", sure="on")
    assert browser.get(play).status == 404


@pytest.mark.parametrize(
    ("which", "label", "said"),
    [("both", "Yes, replace them", "both links"), ("watch", "Yes, replace it", "the watch link")],
)
def test_replacing_asks_first_acts_once_and_confirms(host, which, label, said):
    browser, play = host
    assert [each.label for each in browser.get(f"{play}/host").buttons] == ["Delete the table"]
    page = browser.get(f"{play}/host/links?which={which}")
    assert f"Replace {said}?" in page.text
    first, second = page.tap(label), page.tap(label)
    assert (second.status, second.path, second.text) == (200, first.path, first.text)
    assert Table.shown_on(second).version == 2
    assert (f"Replaced {said}" in first.text, first.offers("Undo")) == (True, [])
    assert browser.get(f"{play}/host").status == 200


def test_a_double_tap_on_delete_leads_home(host):
    browser, play = host
    page = browser.get(f"{play}/host")
    answers = [page.tap("Delete the table", sure="on") for _ in range(2)]
    assert [(each.status, each.path) for each in answers] == [(200, "/")] * 2


def test_a_replaced_link_says_so_and_gives_nothing_to_anyone_else(app, host):
    browser, play = host
    old, player = Table.shown_on(browser.get(play)), Visitor(app)
    watch, round_path = f"/watch/{old.current.row.watch_token}", old.round_path()
    player.get("/new").tap("Start", name=["Host", "Elsewhere"])
    player.get(play)
    page = browser.get(f"{play}/host/links?which=both")
    new = Table.shown_on(page.tap("Yes, replace them"))
    (replayed,) = page.offers("Yes, replace them")
    requests = [
        ("GET", path) for path in (play, watch, f"{watch}/events", f"{play}/export", old.api)
    ]
    requests += [
        ("POST", path) for path in (replayed.action, f"{play}/host/delete", f"{round_path}/cards")
    ]
    for method, path in requests:
        answer = player.client.open(path, method=method, data=replayed.fields)
        assert (answer.status_code, "has been replaced" in answer.text) == (404, True), path
        for token in (new.current.row.play_token, new.current.row.watch_token):
            assert token not in f"{answer.headers}{answer.text}", path
    assert (new.version, new.play in player.get("/").links) == (2, False)


def test_a_waiting_save_learns_that_its_link_is_dead(app, host):
    browser, play = host
    path = f"{Table.shown_on(browser.get(play)).round_path()}/cards"
    browser.get(f"{play}/host/links?which=both").tap("Yes, replace them")
    answer = app.test_client().post(path, headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json["dead_link"]) == (404, True)


def test_replacing_a_link_cannot_be_undone(host):
    browser, play = host
    table = Table.shown_on(browser.get(f"{play}/host/links?which=both").tap("Yes, replace them"))
    assert not table.can_undo(2)
    assert browser.post(f"{table.play}/history/2/undo").status == 409


@pytest.mark.parametrize("is_installed", [False, True])
def test_the_host_learns_of_the_photo_extra_where_it_is_missing(host, change_host, is_installed):
    browser, play = host
    change_host(**({} if is_installed else {"read_photo": None}))
    assert ("--extra photo" in browser.get(f"{play}/host").html) != is_installed
    assert "--extra photo" not in browser.get(play).html
