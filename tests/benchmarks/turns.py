"""Times single turns of a loaded JAICP bot, on the requests of its own XML tests."""

import statistics
import time

from dialog_lsp.engine.world import Conditions, ReplayedWorld
from dialog_lsp.platforms.jaicp.companions import XmlFacts
from dialog_lsp.workspace.workspace import Workspace

CASES_OF_A_FILE = 5


def report(corpus, peers, jaicp_bot, runs):
    if not jaicp_bot:
        return
    workspace = Workspace()
    paths = [path for path in workspace.candidates(str(jaicp_bot)) if path.endswith(".xml")]
    files = [read.facts for read in map(workspace.read, paths) if read and isinstance(read.facts, XmlFacts)]
    bot = workspace.bot_of(files[0].path)
    runtime, seconds = bot.platform.load(bot), []
    for case in (case for facts in files for case in facts.cases()[:CASES_OF_A_FILE]):
        session = runtime.start(ReplayedWorld(Conditions(), (), {}))
        for step in case.steps:
            began = time.perf_counter()
            turn = session.send(step.request)
            # A turn that stopped early would flatter the figure.
            if turn.undecided or turn.fatal:
                break
            seconds.append(time.perf_counter() - began)
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(
        f"A turn in {jaicp_bot.name}: median {median * 1000:.1f} ms, "
        f"95th percentile {slow * 1000:.1f} ms, of {len(seconds)} whole turns"
    )
