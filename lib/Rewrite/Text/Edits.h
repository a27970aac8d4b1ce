// Changes to the source files as they were written. Every line keeps its number.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/Twine.h"
#include <map>
#include <optional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace gangway {

/// Why a file cannot be rewritten until it has been preprocessed.
struct Obstacle {
  clang::SourceLocation Loc;
  std::string Reason;
};

class Edits {
public:
  explicit Edits(clang::Preprocessor &Source) : PP(Source) {}

  /// The same edit may be asked for many times, as each instantiation of a template does.
  void replace(clang::CharSourceRange Range, std::string Text);
  void surround(clang::SourceRange Tokens, const std::string &Before, const std::string &After);
  /// Loc is in a file. Insertions at one place all happen, in order.
  void insert(clang::SourceLocation Loc, const std::string &Text);
  /// Ends, at End, what was opened at Begin. Of those that end at one place, the innermost comes
  /// first. Both are in a file.
  void close(clang::SourceLocation Begin, clang::SourceLocation End, const std::string &Text);

  /// The tokens as they have been edited so far, on one line.
  std::string textOf(clang::SourceRange Tokens);
  /// Whether File can be edited with no need to preprocess the source first.
  bool isEditable(clang::FileID File) const;

  /// Notes an obstacle if Code, whose macros have been expanded, would be expanded again at Loc.
  void checkExpanded(llvm::StringRef Code, clang::SourceLocation Loc);
  void giveUp(clang::SourceLocation Loc, const llvm::Twine &Reason);
  const std::optional<Obstacle> &obstacle() const { return FirstObstacle; }

  /// Each with the place of one of its edits.
  std::vector<std::pair<clang::FileID, clang::SourceLocation>> files() const;
  std::string apply(clang::FileID File) const;

private:
  struct Place {
    unsigned Offset = 0, Length = 0;
    unsigned Span = UINT_MAX; ///< Of text that closes something: how far back that began.

    friend auto operator<=>(const Place &, const Place &) = default;
  };
  using FileEdits = std::map<Place, std::string>;

  std::string apply(clang::FileID File, unsigned Begin, unsigned End) const;

  std::optional<clang::CharSourceRange> inFile(clang::CharSourceRange Range);

  clang::Preprocessor &PP;
  std::map<clang::FileID, FileEdits> Files;
  std::optional<Obstacle> FirstObstacle;
};

} // namespace gangway
