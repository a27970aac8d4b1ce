// Runs Flang's parser and semantic analysis. Flang never sees a directive: each executable one has
// become a marker such as `call gangway_marker_3(a(1:n), n > 100)`, whose arguments it types.
#pragma once

#include "Fortran/Tree.h"

#include <memory>

namespace gangway::fortran {

constexpr const char *MarkerPrefix = "gangway_marker_";

/// What gfortran's flags say about the language.
struct Dialect {
  bool IsFixedForm = false;
  int FixedColumns = 72;
  int IntegerKind = 4, RealKind = 4, DoubleKind = 8;
  bool HasBackslashEscapes = false;
  bool HasDebugLines = false; ///< A line with `D` in its first column is code.
  bool SavesLocals = false;
  bool HasOpenMP = false; ///< A line that starts with `!$ ` is code.
  bool AddsUnderscore = true, AddsSecondUnderscore = false; ///< To the names of external symbols.
};

struct ParseRequest {
  std::string File;
  Dialect Language;
  std::string IntrinsicModules; ///< The folder of Flang's own module files.
  std::string Scratch;          ///< A folder for the module files that Flang writes.
};

std::unique_ptr<Tree> parseWithFlang(const ParseRequest &Request);

} // namespace gangway::fortran
