#include "Frontend/Clauses/Hops.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

/// Text without its last subscript; empty if it does not end in one.
StringRef withoutSubscript(StringRef Text) {
  unsigned Depth = 0;
  for (size_t At = Text.ends_with("]") ? Text.size() : 0; At-- > 0;) {
    Depth += Text[At] == ']';
    if (Text[At] == '[' && --Depth == 0)
      return Text.take_front(At);
  }
  return {};
}

StringRef withoutMember(StringRef Text, const MemberExpr &Member) {
  const IdentifierInfo *Name = Member.getMemberDecl()->getIdentifier();
  if (!Name || !isa<FieldDecl>(Member.getMemberDecl()) || !Text.consume_back(Name->getName()))
    return {};
  Text = Text.rtrim();
  return Text.consume_back(Member.isArrow() ? "->" : ".") ? Text : StringRef();
}

} // namespace

std::vector<ir::Hop> listHops(const Expr &Base, StringRef Text, bool IsCxx, HostInputs &Inputs) {
  std::vector<ir::Hop> Hops;
  for (const Expr *Node = &Base;;) {
    const auto *Member = dyn_cast<MemberExpr>(Node);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Node);
    const StringRef Outer = Member    ? withoutMember(Text, *Member).rtrim()
                            : Element ? withoutSubscript(Text).rtrim()
                                      : StringRef();
    if (Outer.empty())
      return Hops;
    Node = (Member ? Member->getBase() : Element->getLHS())->IgnoreImpCasts();
    if (Node->getType()->isPointerType() && Node->isLValue()) {
      const std::string Record = Member ? "*" + Outer.str() : Text.str();
      Hops.push_back({Outer.str(), Inputs.add(addressText(Outer, IsCxx)),
                      Inputs.add(Member ? Outer.str() : addressText(Record, IsCxx)),
                      Inputs.add("sizeof(" + Record + ")")});
    }
    Text = Outer;
  }
}

} // namespace gangway
