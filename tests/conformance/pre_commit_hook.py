"""Tries this checkout's hook through `pre-commit try-repo`, which installs it as a user's machine would.

Usage: python -m tests.conformance.pre_commit_hook. It needs git and pre-commit.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
COMMITS = [
    ("a good step", "tests/weather.csv", "alarm,,", "alarm,a note,", None),
    ("a bad dialog set", "tests/weather.csv", ",hello\n", ",helo\n", "unknown-pre-actions"),
    ("only a renamed state", "src/main.sc", "state: Weather", "state: Forecast", "unresolved-reference"),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        bot = shutil.copytree(CHECKOUT / "examples" / "weather-bot", Path(folder, "bot"))
        environment = os.environ | {"PRE_COMMIT_HOME": str(Path(folder, "cache"))}

        def git(*arguments):
            identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
            subprocess.run(["git", *identity, *arguments], cwd=bot, check=True, capture_output=True)

        git("init")
        git("add", ".")
        git("commit", "-m", "Start")
        for title, name, old, new, rule in COMMITS:
            (bot / name).write_text((bot / name).read_text("utf-8").replace(old, new, 1), "utf-8")
            git("add", ".")
            command = [sys.executable, "-m", "pre_commit", "try-repo", str(CHECKOUT), "dialog-lint"]
            done = subprocess.run(command, cwd=bot, env=environment, capture_output=True, text=True)
            as_expected = done.returncode == 1 and rule in done.stdout if rule else "Passed" in done.stdout
            if not as_expected:
                return f"{title}: unexpected result\n{done.stdout}{done.stderr}"
            print(f"{title}: {'blocked' if rule else 'let through'}")
            git("reset", "--hard")
    return 0


if __name__ == "__main__":
    sys.exit(main())
