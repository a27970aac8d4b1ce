#!/usr/bin/env bash
# usage: use-alone.sh PACKAGES HIDDEN...
# Unpacks each package outside the HIDDEN folders, empties those, and builds the example with it.
# It needs a mount namespace of its own.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -C "$scratch" -xzf "$1"/*.tar.gz
dpkg-deb -x "$1"/*.deb "$scratch/deb"
cd "$scratch"
shift
for folder in "$@"; do
  [[ ! -d $folder ]] || mount -t tmpfs none "$folder"
done

for prefix in "$scratch"/gangway-* "$scratch/deb/usr"; do
  export PATH=$prefix/bin:$PATH
  gangway-cc -acc=emulate "$prefix/share/doc/gangway/examples/jacobi.c" -o jacobi
  ./jacobi 8
done

builds=$scratch/deb/usr/share/doc/gangway/examples/builds
CC=gcc cmake -S "$builds/cmake-gcc" -B found -DACC=-acc=emulate
cmake --build found
found/area
PKG_CONFIG_PATH=$scratch/deb/usr/share/pkgconfig make -C "$builds/pkg-config" ACC=-acc=emulate
"$builds/pkg-config/area"
