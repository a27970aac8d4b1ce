"""Runs libFuzzer targets one after another. `./dev fuzz` builds them and calls this.

A target starts from the lines of NAME.seeds, which may hold escapes such as \\n, and from what
earlier runs left in BUILD/test/fuzz/NAME. An input that fails is left there too.
"""

import argparse
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = sorted(seeds.stem for seeds in HERE.glob("*.seeds"))


def write_seeds(name: str, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for number, line in enumerate((HERE / f"{name}.seeds").read_bytes().splitlines()):
        (corpus / f"seed-{number}").write_text(line.decode("unicode_escape"))


def write_dictionary(list_of_sources: Path, dictionary: Path) -> None:
    """The short strings in the parser's sources are the words that it knows."""
    text = "".join(Path(source).read_text() for source in list_of_sources.read_text().splitlines())
    words = set(re.findall(r'(?<!include )"[-+*&|^:=\w]{1,32}"', text))
    dictionary.write_text("\n".join(sorted(words)) + "\n")


def fuzz(name: str, build: Path, seconds: int) -> bool:
    subprocess.run(["cmake", "--build", build, "--target", f"fuzz-{name}"], check=True)
    folder = build / "test/fuzz" / name
    write_seeds(name, folder / "corpus")
    write_dictionary(folder.with_suffix(".sources"), folder / "dictionary")
    command = [
        str(build / f"bin/fuzz-{name}"),
        f"-max_total_time={seconds}",
        *["-dict=dictionary", "-max_len=512", "-timeout=60", "-print_final_stats=1"],
        *["-close_fd_mask=2", "corpus"],
    ]
    start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    with (folder / "log").open("w") as stream:
        status = subprocess.run(command, cwd=folder, stderr=stream, check=False).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    log = (folder / "log").read_text(errors="replace")
    if status:
        print(*log.splitlines()[-60:], f"{name}: failed; see {folder}", sep="\n")
        return False
    inputs = int(re.findall(r"number_of_executed_units: (\d+)", log)[-1])
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"{name}: clean, {inputs:,} inputs in {time.monotonic() - start:.0f} s ({cpu:.0f} s of CPU)"
    )
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description="Fuzzes Gangway's parsers.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=1200, help="for each target (1200)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no target is named {min(unknown)}; there are {', '.join(TARGETS)}")
    build = options.build.resolve()
    results = [fuzz(name, build, options.seconds) for name in options.targets or TARGETS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
