#!/bin/sh
# usage: swap-compiler.sh NEW OLD ARGUMENT...
# Runs the command `OLD ARGUMENT...` with the compiler NEW instead.
compiler=$1
shift 2
exec "$compiler" "$@"
