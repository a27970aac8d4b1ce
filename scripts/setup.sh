# shellcheck shell=bash
# Installs what ./dev needs: Debian's packages with apt, and the rest from conda-forge into .deps/.
# Where apt is not to be had, all that a build needs comes from conda-forge.

build_packages=(
  clang-22 libclang-22-dev libclang-cpp22-dev libclang-rt-22-dev llvm-22-dev llvm-22-tools lld-22
  libflang-22-dev libisl-dev libboost-context-dev libgtest-dev libeigen3-dev zlib1g-dev libzstd-dev
  cmake ninja-build make g++ binutils python3 python3-psutil
)
# Debian allows one version of LLVM's OpenMP runtime at a time, and any of them serves.
compgen -G '/usr/lib/llvm-*/lib/libomp.so' >/dev/null || build_packages+=(libomp-22-dev)
# What the tests drive Gangway with.
test_packages=(gfortran openmpi-bin libopenmpi-dev meson pkg-config git)
lint_packages=(clang-tidy-22 clang-format-22 mypy shellcheck git)

case $(uname -m) in
  aarch64) conda_platform=linux-aarch64 ;;
  *) conda_platform=linux-64 ;;
esac
cuda_packages=(
  cuda-version=13.0 cuda-nvrtc-dev libnvjitlink-dev cuda-nvcc-tools cuda-nvtx-dev
  "cuda-cudart-dev_$conda_platform" "cuda-crt-dev_$conda_platform"
)

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

show() {
  printf '\n$ %s\n' "$*" >&2
  "$@"
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "there is no sudo; as root, run: $*"
  fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

install_with_apt() {
  if ! has dpkg-query; then
    say "This is not a Debian system, so these or their equivalents must be installed: $*"
    return
  fi
  local missing=() package
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}"
}

# Sets `conda` to a program that installs conda packages. Debian 12 packages none.
find_conda() {
  for conda in micromamba mamba conda .deps/bin/micromamba; do
    if has "$conda"; then return; fi
  done
  local releases=https://github.com/mamba-org/micromamba-releases/releases
  has curl || install_with_apt curl ca-certificates
  say "Downloading micromamba, which installs conda-forge's packages, from $releases into .deps/bin"
  mkdir -p .deps/bin
  curl -fsSL -o "$conda.part" "$releases/latest/download/micromamba-$conda_platform" ||
    fail "the download failed; put micromamba, mamba or conda on PATH and try again"
  chmod +x "$conda.part"
  mv "$conda.part" "$conda"
}

# install_from_conda_forge FOLDER PACKAGE... fills FOLDER, unless an earlier call finished.
install_from_conda_forge() {
  local folder=$1 conda
  shift
  [[ ! -e $folder/complete ]] || return 0
  find_conda
  say "Installing from conda-forge into $folder: $*"
  rm -rf "$folder"
  "$conda" create -q -y -p "$folder" --override-channels -c conda-forge "$@"
  touch "$folder/complete"
}

# The same search as cmake/Cuda.cmake's.
has_cuda_toolkit() {
  local folder
  for folder in "${CUDA_HOME:-}" "${CUDA_PATH:-}" /usr/local/cuda; do
    if [[ -n $folder && -x $folder/bin/ptxas ]]; then return; fi
  done
  has ptxas
}

# Whether the system has what a build needs, or can be given it.
system_serves() {
  has dpkg-query || { has clang-22; return; }
  if ((EUID == 0)) || has sudo; then return; fi
  local package
  for package in "${build_packages[@]}"; do is_installed "$package" || return; done
}

# It lies outside the checkout, since an installed Gangway goes on using it.
setup_conda() {
  local folder=${XDG_DATA_HOME:-$HOME/.local/share}/gangway/toolchain
  install_from_conda_forge "$folder" --file scripts/conda-packages.txt
  mkdir -p .deps
  ln -sfn "$folder" .deps/toolchain
}

setup_build() {
  # The user's own environment, made from conda-packages.txt.
  if [[ -x ${CONDA_PREFIX:-/nowhere}/bin/clang-22 && -d $CONDA_PREFIX/lib/cmake/clang ]]; then
    export CMAKE_PREFIX_PATH=$CONDA_PREFIX
    return
  fi
  if [[ -e .deps/toolchain/complete ]] || ! system_serves; then
    [[ -e .deps/toolchain/complete ]] || setup_conda
    CMAKE_PREFIX_PATH=$(readlink .deps/toolchain)
    export CMAKE_PREFIX_PATH PATH=$CMAKE_PREFIX_PATH/bin:$PATH
    return
  fi
  install_with_apt "${build_packages[@]}"
  has_cuda_toolkit || install_from_conda_forge "$PWD/.deps/cuda" "${cuda_packages[@]}"
}

setup_test() { install_with_apt "${test_packages[@]}"; }

setup_lint() {
  install_with_apt "${lint_packages[@]}"
  has ruff || install_from_conda_forge "$PWD/.deps/ruff" ruff
}
