"""Builds the workloads with nvcc and with Gangway, then compares their speed on the GPU."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORKLOADS = sorted(source.stem for source in (HERE / "acc").glob("*.c"))
HOST_WORKLOADS = sorted(source.stem for source in (HERE / "openmp").glob("*.c"))
# What Debian's gcc-12-offload-nvptx needs to build for a recent GPU with a recent toolkit.
GCC = [
    *("gcc-12", "-O3", "-fopenacc", "-foffload=nvptx-none"),
    *("-no-pie", "-fcf-protection=none", "-fno-stack-protector"),
    "-foffload-options=nvptx-none=-misa=sm_80 -lm -O3 -Wa,--no-verify",
]
GCC_LIBRARIES = ("libgomp.so.1", "libgomp-plugin-nvptx.so.1")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--pack", type=Path, metavar="DIR", help="only build, for DIR/compare")
    parser.add_argument("--arch", type=int, metavar="XY", help="compute capability, such as 90")
    parser.add_argument("--gcc", action="store_true", help="add a column for GCC 12")
    parser.add_argument("--fortran", action="store_true", help="add one for the Fortran versions")
    parser.add_argument("--multicore", action="store_true", help="the host's cores against OpenMP")
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    options = parser.parse_args()
    known = HOST_WORKLOADS if options.multicore else WORKLOADS
    options.workloads = options.workloads or known
    if unknown := set(options.workloads) - set(known):
        parser.error(f"no workload is named {', '.join(sorted(unknown))}")
    if options.pack and not (options.arch or options.multicore):
        parser.error("--pack needs --arch, to say which GPU will run it")
    return options


def compilers(options: argparse.Namespace) -> dict[str, list[str]]:
    """Maps each column of the table to the command that builds it."""
    gangway = [str(options.build / "bin/gangway-cc"), "-O3"]
    if options.multicore:
        return {"openmp": [*gangway, "-mp"], "multicore": [*gangway, "-acc=multicore"]}
    nvcc = shutil.which("nvcc") or shutil.which("nvcc", path="/usr/local/cuda/bin")
    if not nvcc:
        sys.exit("the hand-written CUDA versions need nvcc; put a CUDA toolkit's bin on PATH")
    sm, cc = (f"sm_{options.arch}", f"cc{options.arch}") if options.arch else ("native", "ccnative")
    columns = {
        "cuda": [nvcc, "-O3", f"-arch={sm}"],
        "gangway": [*gangway, "-acc=gpu", f"-gpu={cc}"],
    }
    if options.fortran:
        fortran = [str(options.build / "bin/gangway-fc"), *columns["gangway"][1:]]
        columns["fortran"] = [*fortran, "-static-libgfortran"]
    return columns | ({"gcc": GCC} if options.gcc else {})


def copy_gcc_libraries(folder: Path) -> None:
    for library in GCC_LIBRARIES:
        query = [GCC[0], f"-print-file-name={library}"]
        found = subprocess.check_output(query, text=True).strip() if shutil.which(GCC[0]) else ""
        if not Path(found).is_absolute():
            sys.exit(f"--gcc needs {library}; install gcc-12-offload-nvptx")
        shutil.copyfile(found, folder / library)


def copy_openmp_library(options: argparse.Namespace, folder: Path) -> None:
    query = [str(options.build / "bin/gangway-cc"), "-print-file-name=libomp.so.5"]
    if (found := Path(subprocess.check_output(query, text=True).strip())).is_absolute():
        shutil.copy(found, folder)


def build(options: argparse.Namespace, out: Path) -> None:
    commands = []
    for column, compiler in compilers(options).items():
        (out / column).mkdir(parents=True, exist_ok=True)
        names = options.workloads
        folder = "openmp" if column == "openmp" else "acc"
        sources = [HERE / folder / f"{name}.c" for name in names]
        if column == "cuda":
            sources = [HERE / "cuda" / f"{name}.cu" for name in [*names, "limits"]]
        if column == "fortran":
            sources = [each for name in names for each in HERE.glob(f"fortran/{name}.f90")]
        for source in sources:
            inputs = [source, *source.parent.glob(f"routines/{source.name}")]
            if column == "fortran":
                inputs = [source.with_name("harness.f90"), source, source.with_name("harness.c")]
            libraries = ["-lcublas"] if source.name == "gemm.cu" else []
            if column == "fortran":
                libraries = [f"-J{out / column / source.stem}.modules"]
            output = out / column / source.stem
            commands.append([*compiler, *map(str, inputs), *libraries, "-o", str(output), "-lm"])
    if options.multicore:
        copy_openmp_library(options, out)
    if options.gcc:
        copy_gcc_libraries(out / "gcc")
    print(f"Building {len(commands)} programs into {out}", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if any(list(pool.map(subprocess.call, commands))):
            sys.exit("a workload did not build")
    for modules in out.glob("fortran/*.modules"):
        shutil.rmtree(modules)
    subprocess.run(["strip", *(command[-2] for command in commands)], check=True)
    shutil.copy(HERE / "compare.py", out / "compare")


def main() -> int:
    options = parse_arguments()
    if options.pack:
        build(options, options.pack)
        print(f"Copy {options.pack} to the machine with the GPU, and run compare in it.")
        return 0
    has_gpu = [sys.executable, str(HERE.parent / "test/harness/gpu.py")]
    if not options.multicore and subprocess.call(has_gpu):
        sys.exit("there is no GPU here; use --pack DIR --arch XY to build for another machine")
    out = options.build / "bench"
    shutil.rmtree(out, ignore_errors=True)
    build(options, out)
    return subprocess.call([out / "compare"])


if __name__ == "__main__":
    sys.exit(main())
