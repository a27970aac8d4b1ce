// Tells the instantiations of a template apart in standard C++, for a host file that another
// compiler builds. gangway/templates.h does the comparing.
#pragma once

#include "Frontend/Occurrences.h"
#include "Rewrite/Text/Edits.h"

namespace clang {
class DeclContext;
class QualType;
class TagDecl;
class TemplateArgument;
} // namespace clang

namespace gangway {

struct Selector {
  std::string Own;                ///< A type, as it can be written where the directive stands.
  std::vector<std::string> Known; ///< What it is in each instance, for the end of the file.
};

class Selectors {
public:
  Selectors(const clang::ASTContext &AST, Edits &Target) : Context(AST), Changes(Target) {}

  /// Returns nothing after reporting an error.
  std::optional<Selector> select(llvm::ArrayRef<Occurrence *> Instances);

private:
  /// These return nothing for what cannot be written at the end of the file.
  std::optional<std::string> spell(const clang::TemplateArgument &Argument);
  std::optional<std::string> spell(clang::QualType Type);
  std::optional<std::string> spellList(std::string Start,
                                       llvm::ArrayRef<clang::TemplateArgument> Arguments);
  std::optional<std::string> spellStandIn(const clang::TagDecl &Tag);
  bool introduce(const clang::TagDecl &Tag, const std::string &StandIn);

  const clang::ASTContext &Context;
  Edits &Changes;
  llvm::DenseMap<clang::SourceLocation, unsigned> StandIns;
};

} // namespace gangway
