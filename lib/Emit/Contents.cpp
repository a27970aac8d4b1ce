#include "Emit/Contents.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway::emit {
using namespace ir;
namespace {

class Collector {
public:
  Collector(const Module &M, Contents &Found) : M(M), Found(Found) {}

  void run() {
    for (const Function *F : M.Functions)
      addFunction(*F);
    for (const Global &G : M.Globals)
      if (!G.Slot.empty())
        addGlobal(G);
    // The list grows as its records are added.
    for (size_t Next = 0; Next < Pointees.size(); ++Next)
      addType(*Pointees[Next]);
    findEarlyRecords();
  }

private:
  void addFunction(const Function &F) {
    if (!Started.insert(&F).second)
      return;
    addType(*F.Result);
    for (const Variable *Parameter : F.Parameters)
      addVariable(*Parameter);
    if (!F.Body) {
      Found.EarlyFunctions.insert(&F);
      return;
    }
    forEachStmt(*F.Body, [&](const Stmt &Node) {
      if (Node.Var)
        addVariable(*Node.Var);
    });
    forEachExpr(*F.Body, [&](const Expr &Node) {
      addExpr(Node);
      if (Node.Callee && Node.Callee != &F && !Found.Functions.contains(Node.Callee))
        Found.EarlyFunctions.insert(Node.Callee);
    });
    Found.Functions.insert(&F);
  }

  void addGlobal(const Global &G) {
    if (!Started.insert(&G).second)
      return;
    addType(*G.Var->Ty);
    if (G.Initializer) {
      forEachExpr(*G.Initializer, [&](const Expr &Node) {
        addExpr(Node);
        if (Node.Callee)
          Found.EarlyFunctions.insert(Node.Callee);
      });
    }
    Found.Globals.insert(&G);
  }

  void addVariable(const Variable &Var) {
    addType(*Var.Ty);
    if (!Var.Temporary)
      Found.InnerNames.insert(Var.Name);
  }

  void addExpr(const Expr &Node) {
    addType(*Node.Ty);
    if (Node.Callee)
      addFunction(*Node.Callee);
    if (const Global *G = Node.Var ? M.findGlobal(Node.Var) : nullptr)
      addGlobal(*G);
    if (Node.Kind == ExprKind::Builtin || Node.Kind == ExprKind::BuiltinValue)
      addBuiltinName(intrinsicSpelling(Node));
  }

  void addBuiltinName(llvm::StringRef Text) {
    Found.BuiltinNames.insert(Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; }));
  }

  void addType(const Type &Ty) {
    if (!Started.insert(&Ty).second)
      return;
    Found.UsesLongDouble |= Ty.Kind == TypeKind::LongDouble;
    Found.UsesComplex |= Ty.Kind == TypeKind::Complex;
    if (Ty.Kind == TypeKind::Prelude)
      addBuiltinName(Ty.Name);
    if (Ty.isPointer())
      Pointees.push_back(Ty.Element);
    else if (Ty.Element)
      addType(*Ty.Element);
    llvm::append_range(Pointees, Ty.Parameters);
    if (!Ty.isRecord())
      return;
    for (const Field &Member : Ty.Fields) {
      addType(*Member.Ty);
      Found.InnerNames.insert(Member.Name);
    }
    Found.Records.insert(&Ty);
  }

  void findEarlyRecords() {
    llvm::SmallPtrSet<const Type *, 16> Defined;
    auto Mention = [&](auto &Self, const Type *Ty) -> void {
      if (Ty->isRecord() && !Defined.contains(Ty))
        Found.EarlyRecords.insert(Ty);
      if (Ty->Element)
        Self(Self, Ty->Element);
      for (const Type *Parameter : Ty->Parameters)
        Self(Self, Parameter);
    };
    for (const Type *Record : Found.Records) {
      Defined.insert(Record);
      for (const Field &Member : Record->Fields)
        Mention(Mention, Member.Ty);
    }
  }

  const Module &M;
  Contents &Found;
  llvm::SmallPtrSet<const void *, 32> Started;
  std::vector<const Type *> Pointees;
};

} // namespace

Contents::Contents(const Module &M) { Collector(M, *this).run(); }

} // namespace gangway::emit
