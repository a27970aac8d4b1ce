// Ownership of the IR's nodes, and the uniquing of its types.

#include "IR/Module.h"
#include "IR/Intrinsics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/StringSaver.h"
#include <map>
#include <tuple>

namespace gangway::ir {

struct Module::Arena {
  using TypeKey = std::tuple<TypeKind, uint64_t, bool, const Type *, uint64_t,
                             std::vector<const Type *>, std::string>;

  std::map<TypeKey, Type> Types;
  std::deque<Type> Records;
  std::deque<Expr> Exprs;
  std::deque<Stmt> Stmts;
  std::deque<Variable> Variables;
  std::deque<Function> Functions;
  std::deque<LoopClauses> Clauses;
  llvm::BumpPtrAllocator Characters;
  llvm::UniqueStringSaver Strings{Characters};

  const Type *unique(const Type &Ty) {
    TypeKey Key{Ty.Kind, Ty.Size, Ty.Signed, Ty.Element, Ty.Count, Ty.Parameters, Ty.Name};
    return &Types.try_emplace(std::move(Key), Ty).first->second;
  }
};

Module::Module() : Nodes(std::make_unique<Arena>()) {}
Module::~Module() = default;

const Global *Module::findGlobal(const Variable *Var) const {
  auto Found = llvm::find_if(Globals, [&](const Global &G) { return G.Var == Var; });
  return Found == Globals.end() ? nullptr : &*Found;
}

const Type *Module::voidType() { return Nodes->unique({.Kind = TypeKind::Void}); }

const Type *Module::boolType() { return Nodes->unique({.Kind = TypeKind::Bool, .Size = 1}); }

const Type *Module::integerType(unsigned Bytes, bool Signed) {
  return Nodes->unique(
      {.Kind = TypeKind::Integer, .Size = Bytes, .Alignment = Bytes, .Signed = Signed});
}

const Type *Module::floatType(unsigned Bytes) {
  return Nodes->unique({.Kind = TypeKind::Float, .Size = Bytes, .Alignment = Bytes});
}

const Type *Module::halfType() {
  return Nodes->unique({.Kind = TypeKind::Half, .Size = 2, .Alignment = 2});
}

const Type *Module::longDoubleType() {
  return Nodes->unique({.Kind = TypeKind::LongDouble, .Size = 16, .Alignment = 16});
}

const Type *Module::complexType(const Type *Element) {
  return Nodes->unique({.Kind = TypeKind::Complex,
                        .Size = 2 * Element->Size,
                        .Alignment = Element->Alignment,
                        .Element = Element,
                        .Fields = {{"re", Element, 0}, {"im", Element, 8 * Element->Size}}});
}

const Type *Module::pointerType(const Type *Element) {
  return Nodes->unique({.Kind = TypeKind::Pointer, .Size = 8, .Alignment = 8, .Element = Element});
}

const Type *Module::arrayType(const Type *Element, uint64_t Count) {
  return Nodes->unique({.Kind = TypeKind::Array,
                        .Size = Element->Size * Count,
                        .Alignment = Element->Alignment,
                        .Element = Element,
                        .Count = Count});
}

const Type *Module::functionType(const Type *Result, llvm::ArrayRef<const Type *> Parameters) {
  return Nodes->unique(
      {.Kind = TypeKind::Function, .Element = Result, .Parameters = Parameters.vec()});
}

const Type *Module::preludeType(PreludeType Which) {
  return Nodes->unique({.Kind = TypeKind::Prelude, .Name = preludeSpelling(Which).str()});
}

const Type *Module::valueType(const Type *Stored) {
  if (Stored->Kind == TypeKind::Half)
    return floatType(4);
  if (!LongDouble.AsDouble)
    return Stored;
  if (Stored->Kind == TypeKind::LongDouble)
    return floatType(8);
  if (Stored->Kind == TypeKind::Complex && Stored->Element->Kind == TypeKind::LongDouble)
    return complexType(floatType(8));
  return Stored;
}

Type *Module::createRecord(llvm::StringRef Name) {
  return &Nodes->Records.emplace_back(Type{.Kind = TypeKind::Record, .Name = Name.str()});
}

const Expr *Module::create(Expr Node) { return &Nodes->Exprs.emplace_back(std::move(Node)); }
Stmt *Module::create(Stmt Node) { return &Nodes->Stmts.emplace_back(std::move(Node)); }
Variable *Module::create(Variable Node) { return &Nodes->Variables.emplace_back(std::move(Node)); }
Function *Module::create(Function Node) { return &Nodes->Functions.emplace_back(std::move(Node)); }

LoopClauses *Module::create(LoopClauses Node) {
  return &Nodes->Clauses.emplace_back(std::move(Node));
}

llvm::StringRef Module::save(const llvm::Twine &Text) { return Nodes->Strings.save(Text); }

} // namespace gangway::ir
