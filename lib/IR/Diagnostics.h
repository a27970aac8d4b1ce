// Source locations, and the way that stages which do not know Clang report a user's mistake.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <cstdint>

namespace gangway {

struct Location {
  llvm::StringRef File; ///< Owned by the Module.
  unsigned Line = 0;
  unsigned Column = 0;
  uint64_t Handle = 0; ///< The front end's own encoding, from which it draws the caret.
};

class Diagnostics {
public:
  virtual ~Diagnostics() = default;
  virtual void error(const Location &Where, const llvm::Twine &Message) = 0;
  virtual void warning(const Location &Where, const llvm::Twine &Message) = 0;
  virtual void note(const Location &Where, const llvm::Twine &Message) = 0;
  virtual unsigned errorCount() const = 0;
};

/// Passes on errors alone, for a second look at code whose warnings have been given.
class OnlyErrors : public Diagnostics {
public:
  explicit OnlyErrors(Diagnostics &All) : Next(All) {}

  void error(const Location &Where, const llvm::Twine &Message) override {
    Next.error(Where, Message);
  }
  void warning(const Location &, const llvm::Twine &) override {}
  void note(const Location &, const llvm::Twine &) override {}
  unsigned errorCount() const override { return Next.errorCount(); }

private:
  Diagnostics &Next;
};

} // namespace gangway
