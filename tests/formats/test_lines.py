import pytest

from scorekeeper.formats.lines import decode
from scorekeeper.rummy.problems import UnreadableError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = [
    "Ann,Bob\n1,2",
    "Ann total: 5",
    "Zoë,José\n10,–20\n",
    "Round;Søren;François;Müller\r\n1;35;-20;5\r\n",
    "# At Gran’s\nplayers: Ann, Bob\n",
    "players: Åsa, Íñigo\nround\nÅsa total: 5",
]
OTHER = ["Ann total: −20", "Ann,Bob\n−5,−10\n", "Ann hand: 4♦ K♠", "players: 李, Оля, Łukasz\n"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", WESTERN + OTHER)
def test_a_small_file_reads_the_same_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN)
def test_a_file_from_excel_is_read_as_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


def test_what_is_not_text_is_refused():
    with pytest.raises(UnreadableError, match="not text"):
        decode(b"\x81\x8d\x8f\x90\x9d")
