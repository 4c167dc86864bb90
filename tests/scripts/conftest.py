import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def node():
    """Runs Node from the top of the project, and gives what it printed."""
    if not (program := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed.")

    def run(*arguments, given=""):
        done = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            encoding="utf-8",
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHON": sys.executable, "PYTHONUTF8": "1"},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
