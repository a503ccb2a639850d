"""Times the product through its commands, beside Microsoft's tools in the same run."""

import argparse
from pathlib import Path

from tests.benchmarks import commands

parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
parser.add_argument("corpus", type=Path, help="the folder that holds adaptive/samples and adaptive/skills")
parser.add_argument("--peers", type=Path, help="the folder of schema-check.js and lg-check.js, installed")
parser.add_argument("--runs", type=int, default=11, help="how often each command is timed (default: 11)")
arguments = parser.parse_args()
commands.report(arguments.corpus.resolve(), arguments.peers, arguments.runs)
