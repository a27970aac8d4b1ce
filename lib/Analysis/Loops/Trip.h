// Lists the accesses of one trip of an innermost loop, in the order in which it makes them. For
//
//   for (i ...) for (int m = 0; m < 2; m++) x[m][i] += x[m][i - 1];
//
// they are `x[0][i - 1]`, `x[0][i]`, `x[1][i - 1]` and `x[1][i]`, since short loops are unrolled.
// The body can then be written again with other things in the place of some of them.
#pragma once

#include "Analysis/Loops/ClosedForms.h"

namespace gangway {

class Trip {
public:
  struct Access {
    const ir::Expr *Object = nullptr; ///< The lvalue as written.
    const ir::Expr *Closed = nullptr; ///< Null if it has no closed form.
    bool Loads = false, Stores = false;
    bool IsSure = false; ///< Every trip makes it.
  };

  /// Nothing if Body holds a jump, a call, or a loop of more than MostUnrolled trips, or does more
  /// than load and store. Forms holds at the start of Body.
  static std::optional<Trip> of(ir::Module &M, UseAnalysis &Use, const ir::Stmt &Body,
                                ClosedForms Forms, uint64_t MostUnrolled);

  /// Gives the lvalue that replaces access number Number, or the value if the access only loads.
  /// Object is the lvalue, with the replacements in its subscripts. Null keeps the access.
  using Replacer = llvm::function_ref<const ir::Expr *(size_t Number, const ir::Expr &Object)>;
  ir::Stmt *rewritten(Replacer Replace) const;

  std::vector<Access> Accesses;            ///< To memory.
  std::vector<const ir::Expr *> Variables; ///< The lvalues of all the other accesses.

private:
  Trip(ir::Module &Owner, UseAnalysis &Analysis, uint64_t Most)
      : M(&Owner), Use(&Analysis), MostUnrolled(Most) {}

  const ir::Expr *visit(const ir::Expr &Value, const ClosedForms &Forms, bool IsSure);
  ir::Stmt *visit(const ir::Stmt &Code, ClosedForms &Forms, bool IsSure);
  ir::Stmt *unroll(const ir::Stmt &Loop, ClosedForms &Forms, bool IsSure);

  ir::Module *M;
  UseAnalysis *Use;
  uint64_t MostUnrolled;
  const ir::Stmt *Marked = nullptr; ///< The body, with a variable of its own for each access.
  llvm::DenseMap<const ir::Variable *, std::pair<size_t, const ir::Expr *>> Marks;
};

} // namespace gangway
