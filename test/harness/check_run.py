"""Implements %check-run and its kin: one program, built for each device and run on it.

The emulated run's output goes to the test, so that FileCheck sees one copy whatever the machine
has. The GPU run is judged by its exit status, and its output is shown only when that is wrong.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

TIMEOUT_SECONDS = 120
SANITIZER_STATUS = 99
SETTING_PREFIXES = ("ACC_", "NVCOMPILER_ACC_", "NV_ACC_", "PGI_ACC_", "GANGWAY_")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", type=Path, required=True, help="folder with gangway-cc")
    parser.add_argument("--output", type=Path, required=True, help="stem of the programs' paths")
    parser.add_argument("--expect-failure", action="store_true", help="the program must exit 1")
    parser.add_argument("--no-emulation", action="store_true", help="too large to emulate")
    parser.add_argument("--gpu", action="store_true", help="run the GPU build too")
    parser.add_argument("--arch", help="GPU architecture, such as cc90")
    parser.add_argument("--sanitizer", help="compute-sanitizer tool for the GPU run")
    parser.add_argument("--pack", type=Path, help="folder that collects the GPU builds")
    parser.add_argument("words", nargs="+", help="sources and compiler flags")
    return parser.parse_args()


def build(options: argparse.Namespace, target: str, *flags: str) -> Path:
    suffixes = {Path(word).suffix.lower() for word in options.words}
    compiler = options.tools / ("gangway-c++" if ".cpp" in suffixes else "gangway-cc")
    program = Path(f"{options.output}.{target}")
    if suffixes & {".f", ".f90"}:
        compiler = options.tools / "gangway-fc"
        # Tests run side by side in one folder, so each has its own for its modules.
        flags += ("-J", f"{program}.modules")
    command = [compiler, f"-acc={target}", "-O1", *flags, *options.words, "-o", program, "-lm"]
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"the -acc={target} build failed")
    return program


def run(command: list[str], expected_status: int, *, quiet: bool) -> None:
    try:
        result = subprocess.run(command, capture_output=quiet, timeout=TIMEOUT_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        sys.exit(f"{command[-1]} did not finish in {TIMEOUT_SECONDS} s")
    if result.returncode != expected_status:
        if quiet:
            sys.stderr.buffer.write(result.stdout + result.stderr)
        sys.exit(f"{command[-1]} exited with {result.returncode}, expected {expected_status}")


def pack(program: Path, folder: Path, expected_status: int) -> None:
    """Adds the program, its settings and its expected status to what run_pack.sh runs."""
    # lit's %t is FOLDER/Output/TEST.tmp, and one test may have several runs.
    test = f"{program.parents[1].name}-{program.name.removesuffix('.tmp.gpu')}"
    earlier_runs = len(list(folder.glob(f"{test}.*")))
    entry = folder / f"{test}.{earlier_runs + 1}"
    entry.mkdir(parents=True)
    shutil.copy(program, entry / "program")
    subprocess.run(["strip", entry / "program"], check=True)
    settings = [name for name in os.environ if name.startswith(SETTING_PREFIXES)]
    (entry / "settings").write_text("".join(f"{name}={os.environ[name]}\n" for name in settings))
    (entry / "status").write_text(f"{expected_status}\n")


def main() -> None:
    options = parse_arguments()
    status = int(options.expect_failure)
    if not options.no_emulation:
        run([str(build(options, "emulate"))], status, quiet=False)

    flags = [f"-gpu={options.arch}"] if options.arch else []
    if options.pack:
        pack(build(options, "gpu", "-shared-libgangway", *flags), options.pack, status)
        return
    program = build(options, "gpu", *flags)
    if options.gpu:
        wrapper = []
        if options.sanitizer and not options.expect_failure:
            wrapper = ["compute-sanitizer", f"--tool={options.sanitizer}"]
            wrapper.append(f"--error-exitcode={SANITIZER_STATUS}")
        run([*wrapper, str(program)], status, quiet=True)


if __name__ == "__main__":
    main()
