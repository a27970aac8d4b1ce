// Turns a place in the lines of a SourceText into one in the user's own files. Clang's diagnostics
// then draw the caret, and serve -w, -Werror and --verify as they do for C.
#pragma once

#include "Fortran/Source/SourceText.h"
#include "IR/Module.h"

#include "clang/Basic/SourceManager.h"

namespace gangway::fortran {

class Locator {
public:
  Locator(const SourceText &Text, clang::SourceManager &Manager, ir::Module &Owner)
      : Source(Text), Sources(Manager), M(Owner), Files(Text.Files.size()) {}

  /// Position::Line counts the lines of the SourceText. Line 0 is nowhere.
  clang::SourceLocation encode(Position Where);
  Location locate(Position Where) { return locate(encode(Where)); }
  Location locate(clang::SourceLocation Where);

private:
  const SourceText &Source;
  clang::SourceManager &Sources;
  ir::Module &M;
  std::vector<clang::FileID> Files;
  llvm::StringMap<llvm::StringRef> Names; ///< Those that the Module owns.
};

} // namespace gangway::fortran
