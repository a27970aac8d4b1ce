"""Configures the lit suite. docs/testing.md lists its substitutions, features and parameters."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

source = Path(config.source_dir) / "test"
tools = Path(config.build_dir) / "bin"
cuda_tools = Path(config.cuda_root) / "bin"

config.name = "Gangway"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".cu", ".f", ".f90", ".F90", ".test"]
config.excludes = ["Inputs", "fuzz", "harness", "runtime"]
config.test_source_root = str(source)
config.test_exec_root = str(Path(config.build_dir) / "test")

# lit keeps the rest of the environment out, so a developer's ACC_* settings cannot reach a test.
folders = [tools, config.llvm_tools, cuda_tools, os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, folders))
if "CUDA_VISIBLE_DEVICES" in os.environ:
    config.environment["CUDA_VISIBLE_DEVICES"] = os.environ["CUDA_VISIBLE_DEVICES"]
config.environment["GANGWAY_EMULATOR_SEED"] = lit_config.params.get("seed", "1")

if lit_config.maxIndividualTestTimeIsSupported[0] and not lit_config.maxIndividualTestTime:
    lit_config.maxIndividualTestTime = 600

has_gpu = runpy.run_path(str(source / "harness/gpu.py"))["has_gpu"]
features = {
    "gpu": has_gpu(),
    "nvcc": (cuda_tools / "nvcc").exists(),
    "openmp": any(Path(config.llvm_tools).parents[1].glob("*/lib/libomp.so")),
    "eigen": Path(config.eigen_include).is_dir(),
    "namespaces": subprocess.run(
        "unshare -rm true 2> /dev/null", shell=True, check=False
    ).returncode
    == 0,
    # ./dev would configure and build any other tree anew.
    "dev": Path(config.build_dir) == source.parent / "build" and config.werror == "ON",
    "fortran": (tools / "gangway-fc").exists() and shutil.which("gfortran") is not None,
    "git": (source.parent / ".git").exists(),
    "cuda-libraries": all(
        (Path(config.cuda_include) / name).exists() for name in ("cublas_v2.h", "cufft.h")
    ),
}
for program in ("dpkg-deb", "gfortran", "meson", "mpirun", "pkg-config"):
    features[program] = shutil.which(program) is not None
config.available_features.update(name for name, present in features.items() if present)


def command(*words):
    return shlex.join(map(str, words))


check_run = [sys.executable, source / "harness/check_run.py", "--tools", tools, "--output", "%t"]
if features["gpu"]:
    check_run.append("--gpu")
for name in ("sanitizer", "pack", "arch"):
    if name in lit_config.params:
        check_run += [f"--{name}", lit_config.params[name]]

inputs = f"-I{source / 'Inputs'}"
config.substitutions += [
    ("%check-run", command(*check_run, "--", inputs)),
    ("%check-fails", command(*check_run, "--expect-failure", "--", inputs)),
    ("%check-on-gpu", command(*check_run, "--no-emulation", "--", inputs)),
    ("%cc", command(tools / "gangway-cc", inputs)),
    ("%cxx", command(tools / "gangway-c++", inputs)),
    ("%fc", command(tools / "gangway-fc")),
    ("%translate", command(tools / "gangway-translate", inputs)),
    ("%verify", command(tools / "gangway-translate", inputs, "--verify")),
    ("%cmake", command(config.cmake)),
    ("%python", command(sys.executable)),
    ("%build-dir", command(config.build_dir)),
    ("%source-dir", command(config.source_dir)),
    ("%cuda-include", command(config.cuda_include)),
    ("%cuda-root", command(config.cuda_root)),
    ("%cuda-lib", command(config.cuda_lib)),
    ("%eigen", command("-isystem", config.eigen_include)),
]
