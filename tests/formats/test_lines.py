import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from PIL import Image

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


def test_an_old_code_page_garbles_only_the_names():
    assert decode("Ťom,Оля\n35,-20".encode("cp1250", "replace")) == "�om,???\n35,-20"


def test_what_is_not_text_is_refused():
    with pytest.raises(UnreadableError, match="not text"):
        decode(bytes(range(256)))


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr(name, "<scores/>")
    return file.getvalue()


def picture(kind):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (zipped("xl/workbook.xml"), "a workbook"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500), "a workbook"),
        (zipped("word/document.xml"), "a word processor’s document"),
        (zipped("scores.txt"), "a compressed archive"),
        (gzip.compress(b"players: Ann, Bob"), "a compressed archive"),
        (rb"{\rtf1\ansi players: Ann, Bob}", "a rich text document"),
        (picture("PDF"), "a PDF"),
        *((picture(kind), "a picture") for kind in ("JPEG", "PNG", "GIF", "WEBP")),
        (b"SQLite format 3\0" + bytes(100), "a database"),
        (lzma.compress(b"{}"), "a table file"),
        (tarfile.TarInfo("scores.txt").tobuf(), "not text"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_another_kind_of_file_is_called_what_it_is(data, kind):
    with pytest.raises(UnreadableError, match=f"This is {kind}"):
        decode(data)
