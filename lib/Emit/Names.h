// Gives everything in the file an identifier: the user's name, unless that would clash.
#pragma once

#include "Emit/Contents.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway::emit {

class Names {
public:
  explicit Names(const Contents &File);

  const std::string &of(const ir::Type &Record) const { return Outer.at(&Record); }
  const std::string &of(const ir::Function &F) const { return Outer.at(&F); }
  /// A local in scope, or a Resident global.
  std::string of(const ir::Variable &Var) const;
  const std::string &ofField(const ir::Type &Record, size_t Number) const {
    return Fields.at(&Record)[Number];
  }
  std::string ofLabel(llvm::StringRef Label);

  /// Forgets the last function's labels, and keeps temporaries off the names of F's variables.
  void enterFunction(const ir::Function &F);
  /// Names Var until the end of the innermost Scope.
  std::string declare(const ir::Variable &Var);

  class Scope {
  public:
    explicit Scope(Names &Owner) : Owner(Owner), Depth(Owner.Locals.size()) {}
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope();

  private:
    Names &Owner;
    size_t Depth;
  };

private:
  void nameOuter(const void *Entity, llvm::StringRef Hint, llvm::StringRef Suffix = "");
  void nameFields(const ir::Type &Record);

  const Contents &File;
  llvm::DenseMap<const void *, std::string> Outer;
  llvm::DenseMap<const ir::Type *, std::vector<std::string>> Fields;
  std::vector<const ir::Variable *> Locals; ///< In the order of their declarations.
  /// A copied statement may declare a variable again, inside the scope of the first.
  llvm::DenseMap<const ir::Variable *, llvm::SmallVector<std::string, 1>> LocalNames;
  llvm::StringSet<> Visible;
  llvm::StringSet<> UserNames;
  llvm::StringMap<std::string> Labels;
};

/// Text with every character that an ASCII identifier cannot hold written as its code.
std::string escapeIdentifier(llvm::StringRef Text);

} // namespace gangway::emit
