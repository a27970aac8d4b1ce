// Finds and parses the directives of a Fortran file. In
//
//   !$acc parallel loop copyin(a(1:n)) &
//   !$acc&  if(n > 100)
//
// it only finds where the expressions `a(1:n)` and `n > 100` start and end. Flang types them.
#pragma once

#include "Directive/Directive.h"
#include "Directive/Report.h"
#include "Fortran/Source/Locator.h"

namespace gangway::fortran {

/// The text of one directive after its sentinel, with its lines joined and its comments dropped.
struct DirectiveText {
  std::string Text;
  std::vector<Position> Places; ///< Of each letter, and of the end.
  Position Begin;               ///< Of the sentinel.
  unsigned LastLine = 0;
};

struct WrittenDirective : Directive {
  Position Begin;
  unsigned LastLine = 0;
  bool IsEnd = false;                   ///< `end` and the name of a construct.
  std::vector<std::string> Expressions; ///< By ClauseExpr::Number.

  /// The others stand among declarations.
  bool isExecutable() const {
    return Kind != DirectiveKind::Routine && Kind != DirectiveKind::Declare;
  }
};

/// An item such as `/flow/` has no expression.
inline bool isCommonBlock(const ClauseItem &Item) { return Item.Text.starts_with("/"); }

struct DirectiveOptions {
  bool IsForHostAlone = false; ///< The clauses after `device_type(multicore)` apply.
  bool IsStrict = false;
  bool OffloadsConcurrentLoops = false; ///< Each `do concurrent` of the host is a `parallel loop`.
  bool CopiesDeeply = false;            ///< -gpu=deepcopy
};

bool hasDirectives(const SourceText &Source);

/// Leaves out those for which it reports an error.
std::vector<WrittenDirective> readDirectives(const SourceText &Source, Locator &Places,
                                             const Reporter &Report, DirectiveOptions Options);

/// DirectiveParser.cpp has this. Returns nothing after reporting an error.
std::optional<WrittenDirective> parseDirective(const DirectiveText &Source, Locator &Places,
                                               const Reporter &Report, DirectiveOptions Options);

/// Spelling is in lower case, such as `.and.`.
std::optional<ir::ReductionOperator> reductionOperator(llvm::StringRef Spelling);

/// The parts of Text between the Separators that lie outside brackets and strings.
std::vector<llvm::StringRef> splitOutsideBrackets(llvm::StringRef Text, char Separator);

} // namespace gangway::fortran
