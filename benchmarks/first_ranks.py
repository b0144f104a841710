"""How soon Ranks shows a long document's first ranks, against the time for all its models."""

import argparse
import time

import psutil

from tests import browsing

RANKS = '[data-testid="stMain"] [data-sentence]'
LONGEST_MS = 3_600_000


def report(path: str) -> None:
    with browsing.app(path) as server, browsing.chromium() as browser:
        page = browsing.new_page(browser)
        # A sample first, so that neither time holds the server's start.
        browsing.visit(page, f"{server.url}/ranks?source=Samples")
        process = psutil.Process(server.pid)

        def clocks() -> tuple[float, float]:
            return time.perf_counter(), sum(process.cpu_times()[:2])

        start = clocks()
        page.goto(f"{server.url}/ranks")
        page.locator(RANKS).first.wait_for(timeout=LONGEST_MS)
        first = clocks()
        page.locator(".st-key-growing").wait_for(state="detached", timeout=LONGEST_MS)
        whole = clocks()
    for at, clock in enumerate(("Wall time", "The server's CPU time")):
        early = first[at] - start[at]
        late = whole[at] - start[at]
        print(f"{clock}: first ranks {early:.1f} s, all models {late:.1f} s ({early / late:.1%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.first_ranks", description=__doc__)
    parser.add_argument("document", help="a text of about a thousand sentences")
    report(parser.parse_args().document)
