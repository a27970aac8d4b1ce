// Lets a host file compile from another folder, without the command line that it was made with.
#pragma once

#include "Rewrite/Text/Edits.h"

namespace gangway {

class Relocation {
public:
  /// Make it before the parse: it watches the includes.
  Relocation(clang::Preprocessor &Source, std::string OutputFolder);

  /// The macros and forced includes of the command line, as directives.
  std::string commandLineText() const;
  /// Makes the main file name its own headers by their paths from the output folder.
  void repointIncludes(Edits &Changes) const;

private:
  class Watcher;
  struct Include {
    clang::CharSourceRange Name; ///< Invalid if the command line asks for it.
    std::string Path;
  };

  std::string quotedPath(const Include &Included) const;

  clang::Preprocessor &PP;
  std::string Folder;
  std::vector<Include> Includes;
};

} // namespace gangway
