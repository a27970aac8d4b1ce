// A Fortran source file as a list of lines, each of which knows where it came from. The lines of
// included files stand in the place of their `include` lines, and the preprocessor's marks are
// gone.
#pragma once

#include "Fortran/Flang/Parse.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace gangway::fortran {

struct SourceLine {
  std::string Text; ///< Without its line break.
  unsigned File = 0, Number = 0;
};

struct SourceText {
  Dialect Language;
  std::vector<std::string> Files;
  std::vector<SourceLine> Lines;
  bool IsAltered = false; ///< gfortran would not get the same from the file itself.

  /// The part of a line that counts, which in fixed form ends at some column.
  llvm::StringRef significant(size_t Index) const;
  /// Whether the line is empty or a comment. A directive is a comment.
  bool isComment(size_t Index) const;
  /// Whether the line is in OpenMP's `workshare`, where no call can be added.
  bool isInWorkshare(size_t Index) const;
};

/// Text is the contents of Path, or what the preprocessor has made of them. Included files are
/// looked for beside their includer, and then in Folders. One that is not found is left to
/// gfortran.
SourceText readSource(llvm::StringRef Text, llvm::StringRef Path,
                      llvm::ArrayRef<std::string> Folders, const Dialect &Language);

struct JoinedStatement {
  std::string Text;   ///< In lower case, without its comments. A `!` in a string cuts it short.
  size_t First, Last; ///< Among the Lines.
};

std::vector<JoinedStatement> statementsOf(const SourceText &Source);

/// Part lies within Line.
inline void blank(std::string &Line, llvm::StringRef Part) {
  Line.replace(Part.data() - Line.data(), Part.size(), Part.size(), ' ');
}

/// The lines, with marks that make gfortran cite the user's.
std::string textOf(const SourceText &Source);

/// What the statements and directives of a file name, in lower case.
struct Vocabulary {
  llvm::StringSet<> Words;
  std::vector<std::string>
      Modules; ///< Those that it uses and does not define, intrinsic ones aside.
  /// For each of those that it extends, the submodule through which it does so, or nothing.
  llvm::StringMap<std::string> Parents;
  bool UsesOwnModules = false;
};

Vocabulary vocabularyOf(const SourceText &Source);

/// Breaks one statement into lines that suit the source form. It holds no long string.
std::vector<std::string> layOut(llvm::StringRef Statement, const Dialect &Language,
                                unsigned Indent = 0);

} // namespace gangway::fortran
