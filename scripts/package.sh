#!/usr/bin/env bash
# usage: package.sh BUILD OUTPUT
# Packs a finished build as OUTPUT/gangway-VERSION-linux-CPU.tar.gz and gangway_VERSION_CPU.deb.
set -euo pipefail
build=${1:?usage: package.sh BUILD OUTPUT} output=${2:?usage: package.sh BUILD OUTPUT}
version=$(sed -n 's/^Version: //p' "$build/lib/pkgconfig/gangway.pc")
name=gangway-$version-linux-$(uname -m)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022
shopt -s nullglob

make_tarball() {
  cmake --install "$build" --strip --prefix "$stage/$name" >/dev/null
  tar -C "$stage" --sort=name --owner=0 --group=0 -czf "$stage/$name.tar.gz" "$name"
}

# The prefix is /usr/lib/gangway, since GCC has an openacc.h too and ours must not reach other
# compilers' searches. Links from the usual places lead to it.
lay_out_deb() {
  local usr=$1/usr program
  mkdir -p "$usr"/{bin,lib/cmake,share/{doc,pkgconfig}}
  mv "$stage/$name" "$usr/lib/gangway"
  mv "$usr/lib/gangway/share/doc/gangway" "$usr/share/doc"
  rm -r "$usr/lib/gangway/share"
  for program in "$usr"/lib/gangway/bin/*; do ln -sr "$program" "$usr/bin"; done
  ln -sr "$usr/lib/gangway/lib/cmake/Gangway" "$usr/lib/cmake"
  sed '/^prefix=/s|$|/lib/gangway|' "$usr/lib/gangway/lib/pkgconfig/gangway.pc" \
    >"$usr/share/pkgconfig/gangway.pc"
}

make_deb() {
  local root=$stage/root architecture libc size
  architecture=$(dpkg --print-architecture)
  lay_out_deb "$root"
  libc=$(getconf GNU_LIBC_VERSION)
  size=$(du -sk "$root" | cut -f1)
  mkdir "$root/DEBIAN"
  cat >"$root/DEBIAN/control" <<TEXT
Package: gangway
Version: $version
Architecture: $architecture
Maintainer: The Gangway project
Section: devel
Priority: optional
Installed-Size: $size
Depends: clang-22, libclang-cpp22, libllvm22, libisl23, zlib1g, libc6 (>= ${libc#glibc })
Recommends: libomp-22-dev | libomp-x.y-dev, libclang-rt-22-dev, lld-22, gfortran
Description: OpenACC compiler for C, C++ and Fortran on NVIDIA GPUs
 Gangway takes nvc's flags and translates each compute region into CUDA.
 Compiling for a GPU also takes a CUDA 12 or 13 toolkit; gangway-info says
 whether it finds one.
TEXT
  dpkg-deb --root-owner-group -Zgzip --build "$root" "$stage/gangway_${version}_$architecture.deb" >/dev/null
}

make_tarball
if command -v dpkg-deb >/dev/null && grep -q '^Clang_DIR:PATH=/usr/' "$build/CMakeCache.txt"; then
  make_deb
else
  echo "There is no .deb, since this build does not use Debian's Clang." >&2
fi
mkdir -p "$output"
for file in "$stage"/*.tar.gz "$stage"/*.deb; do
  mv "$file" "$output"
  echo "$output/${file##*/}"
done
