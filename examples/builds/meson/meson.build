# Finds the compiler's flag for OpenACC by trying each.
# Build with: CC=gangway-cc meson setup build && meson compile -C build
project('area', 'c')

cc = meson.get_compiler('c')
acc = cc.first_supported_argument('-hacc', '-acc', '-fopenacc')
if cc.get_define('_OPENACC', args: acc) == ''
  error('the compiler does not support OpenACC')
endif

executable('area', '../src/main.c', '../src/area.c', c_args: acc, link_args: acc)
