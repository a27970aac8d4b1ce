#include "Fortran/Spelling.h"

#include "Fortran/Walk.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::fortran {
namespace {

std::string listOf(llvm::ArrayRef<const Expr *> Nodes) {
  std::vector<std::string> Texts;
  for (const Expr *Each : Nodes)
    if (Each)
      Texts.push_back(spell(*Each));
  return llvm::join(Texts, ",");
}

} // namespace

std::string spell(const Expr &Node) {
  using enum Expr::Kind;
  const auto Of = [&](size_t Place) { return listOf(Node.Operands[Place]); };
  switch (Node.What) {
  case Integer:
    return std::to_string(Node.Value);
  case Real:
    return llvm::formatv("{0}", Node.Number);
  case Logical:
    return Node.Value ? ".true." : ".false.";
  case String:
    return "'" + llvm::join(llvm::split(Node.Text, '\''), "''") + "'";
  case Array:
    return "[" + listOf(Node.Operands) + "]";
  case Component:
    return Of(0) + "%" + Node.Sym->Name;
  case Subscripts:
    return Of(0) + "(" + listOf(llvm::ArrayRef(Node.Operands).drop_front()) + ")";
  case Triplet:
    return Of(0) + ":" + Of(1) + (constantOf(Node.Operands[2]) == 1 ? "" : ":" + Of(2));
  case Part:
    return Of(0) + (Node.Value ? "%im" : "%re");
  case Substring:
    return Of(0) + "(" + Of(1) + ":" + Of(2) + ")";
  case Convert:
    return Of(0);
  case Operation:
    return Node.Operands.size() == 1 ? Node.Text + Of(0) : Of(0) + Node.Text + Of(1);
  case Call:
    return Node.Sym->Name + "(" + listOf(Node.Operands) + ")";
  case Null:
    return "null()";
  case Name:
  case ImpliedIndex:
  case Unsupported:
    return Node.Text;
  default:
    return Node.Text + "(" + listOf(Node.Operands) + ")";
  }
}

} // namespace gangway::fortran
