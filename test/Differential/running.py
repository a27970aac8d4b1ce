#!/usr/bin/env python3
"""Runs a generated program and finds the regions whose output is not what was expected.

In a pack this file is `run`. It then checks each program beside it, ten at a time.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIME_LIMIT = int(os.environ.get("TIMEOUT", "600"))
# The smallest staging buffers, so that small arrays move in several chunks.
SETTINGS = {"GANGWAY_ACC_BUFFERSIZE": "256KB"}
# What the runtime says when it stops because no section that it could infer is safe.
REFUSALS = [
    "its extent is not known",
    "whose data is not present on the device",
    "which is present and which other pointers lead into",
    "name their array in one data clause",
]


class StepFailed(Exception):
    def __init__(self, reason: str, output: str, errors: str = "") -> None:
        super().__init__(reason)
        self.errors = errors
        self.output = output


def run(command: list[str | Path], **environment: str) -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            env={**os.environ, **environment},
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise StepFailed(f"{command[0]} ran out of time", (error.stdout or b"").decode()) from error
    if done.returncode != 0:
        reason = f"{command[0]} exited with {done.returncode}\n{done.stderr[:600]}"
        raise StepFailed(reason, done.stdout, done.stderr)
    return done.stdout


def faults_of_run(executable: Path, expected: list[str], order: int) -> dict[int, str]:
    """Maps the positions of regions to what went wrong, going on after any that stops the run."""
    got: list[str] = []
    stopped = {}
    settings = {**SETTINGS, "GANGWAY_EMULATOR_SEED": str(order)}
    while len(got) < len(expected):
        try:
            got += run([executable, str(len(got))], **settings).splitlines()
            break
        except StepFailed as failure:
            *finished, unfinished = failure.output.split("\n")
            got += finished
            # A GPU gives no address, so the notes may be about earlier regions. Start at this one.
            if finished and "may have used" in failure.errors and len(got) < len(expected):
                continue
            got.append(unfinished)
            stopped[min(len(got), len(expected)) - 1] = str(failure)
    differing = (at for at, line in enumerate(expected) if got[at : at + 1] != [line])
    return dict.fromkeys(differing, f"the results differ with order {order}") | stopped


def is_skipped(fault: str) -> bool:
    """A program may need a data clause that the generator did not write; saying so is no fault."""
    return any(words in fault for words in REFUSALS)


def summarize(regions: int, faults: list[str]) -> int:
    """Prints the totals, and returns the exit status."""
    skipped = sum(map(is_skipped, faults))
    failed = len(faults) - skipped
    print(f"{regions - len(faults)} regions passed, {failed} failed, {skipped} skipped")
    return int(failed > 0 or regions == skipped)


def check_packed(answers: Path) -> list[str]:
    faults = faults_of_run(answers.with_suffix(""), answers.read_text().splitlines(), 1)
    for position, fault in faults.items():
        if not is_skipped(fault):
            print(f"{answers.stem}, region {position}: {fault}", flush=True)
    return list(faults.values())


def main() -> int:
    answers = sorted(Path(__file__).resolve().parent.glob("*.expected"))
    with ThreadPoolExecutor(10) as pool:
        faults = [fault for each in pool.map(check_packed, answers) for fault in each]
    return summarize(sum(len(each.read_text().splitlines()) for each in answers), faults)


if __name__ == "__main__":
    sys.exit(main())
