import subprocess
import sys

AS_ON_A_PHONE = """
import subprocess, sys, threading, time

for name in ("psutil", "brotli", "flask_compress", "uvicorn", "scorekeeper.server"):
    sys.modules[name] = None
del time.thread_time
threading.Thread.start = subprocess.Popen.__init__ = None

from scorekeeper.config import Settings
from scorekeeper.web import create_app
from scorekeeper.web.http.host import Host

app = create_app(Settings(data_dir=sys.argv[1]), Host(journal_mode="MEMORY"))
phone = app.test_client()
urls = phone.post("/api/tables", data="players: Ann, Bob").json
phone.put(urls["api_url"] + "/rounds/1", data="Ann table: 7-9H\\nBob hand: KS")
print(phone.get(urls["api_url"]).json["totals"], phone.get(urls["play_url"]).status_code)
"""


def test_the_application_plays_a_round_without_what_a_phone_lacks(tmp_path):
    said = subprocess.check_output([sys.executable, "-c", AS_ON_A_PHONE, tmp_path], text=True)
    assert said.strip() == "{'Ann': 24, 'Bob': -10} 200"
    assert [file.name for file in tmp_path.iterdir()] == ["scorekeeper.db"]
