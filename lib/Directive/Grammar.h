// The names of OpenACC 3.4's directives and clauses, and which go together.
#pragma once

#include "Directive/Directive.h"
#include "llvm/ADT/ArrayRef.h"
#include <initializer_list>

namespace gangway {

class ClauseSet {
public:
  constexpr ClauseSet(std::initializer_list<ClauseKind> Kinds = {}) {
    for (ClauseKind Kind : Kinds)
      Bits |= uint64_t{1} << static_cast<unsigned>(Kind);
  }

  constexpr bool contains(ClauseKind Kind) const { return (Bits & ClauseSet{Kind}.Bits) != 0; }
  constexpr bool empty() const { return Bits == 0; }
  constexpr ClauseSet operator|(ClauseSet Other) const {
    Other.Bits |= Bits;
    return Other;
  }

private:
  uint64_t Bits = 0;
};

/// What follows a clause's name.
enum class ClauseForm {
  Nothing,
  Expression,
  OptionalExpression,
  Expressions, ///< num_gangs and tile.
  Items,
  Reduction,
  Level, ///< gang, worker and vector, with optional labelled sizes.
  Collapse,
  Wait,
  Default,
  DeviceTypes,
  Bind,
};

struct ClauseSyntax {
  llvm::StringLiteral Name;
  ClauseKind Kind;
  ClauseForm Form;
};

struct DirectiveSyntax {
  llvm::StringLiteral Name;
  DirectiveKind Kind;
  ClauseSet Allowed;
  ClauseSet AfterDeviceType; ///< Empty where device_type is an ordinary clause.
  ClauseSet NeedsOneOf;
};

/// A kind's first entry has today's name.
llvm::ArrayRef<ClauseSyntax> clauseSyntaxes();
llvm::ArrayRef<DirectiveSyntax> directiveSyntaxes();
const DirectiveSyntax &syntaxOf(DirectiveKind Kind);

llvm::StringRef spelling(DirectiveKind Kind);
llvm::StringRef spelling(ClauseKind Kind);

/// Those of gang, worker or vector, such as `num`. The first needs no writing.
std::vector<llvm::StringRef> argumentLabelsOf(ClauseKind Kind);

/// Returns what is wrong with a modifier such as `readonly`, or else nothing.
std::string addModifier(llvm::StringRef Name, Clause &Owner);

/// "; did you mean 'copyin'?" if one of Known is close to Written, and otherwise nothing.
std::string suggestion(llvm::StringRef Written, llvm::ArrayRef<llvm::StringRef> Known);

} // namespace gangway
