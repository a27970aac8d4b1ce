#include "Frontend/Lower/Limits.h"
#include "Directive/Limits.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace gangway::lowering {
namespace {

struct Depth {
  const Stmt *Node = nullptr;
  unsigned Loops = 0, Statements = 0, Operations = 0;

  /// Braces do not count, since Clang limits how deeply they nest.
  Depth of(const Stmt &Part) const {
    const bool IsOperation = isa<Expr>(Part);
    return {&Part, Loops + isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Part),
            Statements + (!IsOperation && !isa<CompoundStmt>(Part)), Operations + IsOperation};
  }

  /// Empty if it is within the limits.
  std::string excess() const {
    if (Loops > limits::NestedLoops)
      return std::to_string(limits::NestedLoops) + " loops";
    if (Statements > limits::NestedStatements)
      return std::to_string(limits::NestedStatements) + " statements, counting each 'else if'";
    if (Operations > limits::NestedOperations)
      return std::to_string(limits::NestedOperations) + " operations; split the expression";
    return "";
  }
};

} // namespace

bool isFitToLower(const Stmt &Code, const CallChain *Chain, ErrorReporter &Errors) {
  for (std::vector<Depth> Pending = {Depth().of(Code)}; !Pending.empty();) {
    const Depth At = Pending.back();
    Pending.pop_back();
    const auto *Operation = dyn_cast<Expr>(At.Node);
    if (Operation && Operation->containsErrors())
      return false;
    if (const std::string Excess = At.excess(); !Excess.empty()) {
      Errors.error(Operation ? Operation->getExprLoc() : At.Node->getBeginLoc(), Chain,
                   "device code may nest at most " + Excess);
      return false;
    }
    for (const Stmt *Part : partsOf(*At.Node))
      Pending.push_back(At.of(*Part));
  }
  return true;
}

void checkPrivateSize(StringRef Name, uint64_t Bytes, SourceLocation Loc, const CallChain *Chain,
                      ErrorReporter &Errors) {
  if (Bytes > limits::PrivateGiB << 30)
    Errors.error(Loc, Chain,
                 "each copy of '" + Name + "' needs " + Twine(Bytes) +
                     " bytes, but a private variable may have at most " +
                     Twine(limits::PrivateGiB) + " GiB; share one array through a data clause");
}

} // namespace gangway::lowering
