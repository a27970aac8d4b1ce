#include "IR/Printer.h"
#include "IR/Intrinsics.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway::ir {
namespace {

template <typename Enum>
llvm::StringRef pick(Enum Choice, std::initializer_list<llvm::StringRef> Spellings) {
  return llvm::ArrayRef(Spellings)[static_cast<size_t>(Choice)];
}

enum class Conversions { Hide, Show };

class ExprText {
public:
  explicit ExprText(Conversions Casts) : Casts(Casts) {}

  Phrase of(const Expr &Node) const {
    switch (Node.Kind) {
    case ExprKind::Integer:
      if (Node.Ty->Kind == TypeKind::Bool)
        return {Node.Value ? "true" : "false"};
      return {Node.Ty->Signed ? llvm::itostr(Node.Value) : llvm::utostr(Node.Value)};
    case ExprKind::Float:
      return {floatText(*Node.Ty, Node.Real)};
    case ExprKind::String:
      return {stringText(Node.Text)};
    case ExprKind::Zero:
      return {Node.Ty->isScalar() ? "0" : "{}"};
    case ExprKind::Aggregate:
      return {"{" + listText(all(Node.Operands)) + "}"};
    case ExprKind::FunctionAddress:
      return {Node.Callee->Name};
    case ExprKind::Variable:
      return {Node.Var->Name};
    case ExprKind::Index:
      if (!Node.Written.empty())
        return {Node.Written.str()};
      return {of(*subscripted(Node.operand())).at(Precedence::Postfix) + "[" +
              of(Node.operand(1)).Text + "]"};
    case ExprKind::Dereference:
      return prefixPhrase("*", of(Node.operand()));
    case ExprKind::Member:
      return member(Node);
    case ExprKind::Load:
      return of(Node.operand());
    case ExprKind::AddressOf:
      return prefixPhrase("&", of(Node.operand()));
    case ExprKind::Unary:
      return prefixPhrase(spelling(Node.Op), of(Node.operand()));
    case ExprKind::Binary:
      return binary(Node);
    case ExprKind::Conditional:
      return conditionalPhrase(of(Node.operand()), of(Node.operand(1)), of(Node.operand(2)));
    case ExprKind::Cast:
      return Casts == Conversions::Hide
                 ? of(Node.operand())
                 : prefixPhrase("(" + toString(*Node.Ty) + ")", of(Node.operand()));
    case ExprKind::Assign:
      return assignment(Node);
    case ExprKind::Atomic:
      return callPhrase({Node.Reversed ? "atomic_reversed" : "atomic"},
                        Node.Operands.size() == 1 ? of(Node.operand()) : assignment(Node));
    case ExprKind::Call:
      return callPhrase({Node.Callee->Name}, all(Node.Operands));
    case ExprKind::IndirectCall:
      return callPhrase(of(Node.operand()), all(llvm::ArrayRef(Node.Operands).drop_front()));
    case ExprKind::Builtin:
      return callPhrase({intrinsicSpelling(Node)}, all(Node.Operands));
    case ExprKind::BuiltinValue:
      return {intrinsicSpelling(Node)};
    }
    llvm_unreachable("unknown expression");
  }

private:
  std::vector<Phrase> all(llvm::ArrayRef<const Expr *> Nodes) const {
    std::vector<Phrase> Phrases;
    for (const Expr *Node : Nodes)
      Phrases.push_back(of(*Node));
    return Phrases;
  }

  /// In a report, the members of a standard container are named by its interface. This gives the
  /// container if Value is the value of such a member.
  const Expr *containerOf(const Expr &Value) const {
    return Casts == Conversions::Hide && Value.Kind == ExprKind::Load
               ? containerAround(Value.operand())
               : nullptr;
  }

  /// `v[i]`
  const Expr *subscripted(const Expr &Base) const {
    const Expr *Container = containerOf(Base);
    return Container && isBegin(Base.operand()) ? Container : &Base;
  }

  static bool isBegin(const Expr &Member) {
    const Field &Own = Member.operand().Ty->Fields[Member.Value];
    return Own.Owns || (Own.Ty->isPointer() &&
                        containerAround(Member)->Ty->Holds->Form >= Container::Kind::Span);
  }

  Phrase selected(const Expr &Object, const std::string &Name) const {
    if (Object.Kind == ExprKind::Dereference)
      return {of(Object.operand()).at(Precedence::Postfix) + "->" + Name};
    bool IsThis = Object.Kind == ExprKind::Variable && Object.Var->Name == "this";
    return {of(Object).at(Precedence::Postfix) + (IsThis ? "->" : ".") + Name};
  }

  Phrase binary(const Expr &Node) const {
    const Expr *End = containerOf(Node.operand()), *Begin = containerOf(Node.operand(1));
    if (Node.Op == Operator::Subtract && End && Begin && equal(*End, *Begin) &&
        isBegin(Node.operand(1).operand()))
      return selected(*End, isLimit(Node.operand().operand()) ? "capacity()" : "size()");
    return binaryPhrase(Node.Op, of(Node.operand()), of(Node.operand(1)));
  }

  static bool isLimit(const Expr &Member) {
    return Member.Value + 1 == static_cast<int64_t>(Member.operand().Ty->Fields.size());
  }

  Phrase member(const Expr &Node) const {
    const Field &Own = Node.operand().Ty->Fields[Node.Value];
    if (Casts == Conversions::Show || !Own.isOfLibrary())
      return selected(Node.operand(), Own.Name);
    const Expr *Container = containerAround(Node);
    if (!Container || !Node.Ty->isScalar())
      return of(Node.operand());
    return selected(*Container, !Node.Ty->isPointer() ? "size()"
                                : isBegin(Node)       ? "data()"
                                                      : "end()");
  }

  Phrase assignment(const Expr &Node) const {
    Phrase Target = of(Node.operand());
    std::string Symbol = spelling(Node.Op).str();
    if (isIncrement(Node))
      return Node.YieldsOld ? Phrase{Target.at(Precedence::Postfix) + Symbol + Symbol}
                            : prefixPhrase(Symbol + Symbol, Target);
    Phrase Stored{Target.Text + " " + Symbol + "= " +
                      of(Node.operand(1)).at(Precedence::Assignment),
                  Precedence::Assignment};
    return Node.YieldsOld ? callPhrase({"before"}, Stored) : Stored;
  }

  Conversions Casts;
};

std::string exact(const Expr *Node) {
  return Node ? ExprText(Conversions::Show).of(*Node).Text : "";
}

std::string declaration(const Variable &Var) {
  std::string Text = toString(*Var.Ty);
  return Text + (Text.back() == '*' ? "" : " ") +
         (Var.Restrict || Var.IsExclusive ? "restrict " : "") + Var.Name;
}

/// A Declare or an Evaluate, without its semicolon.
std::string simpleStatement(const Stmt &Node) {
  if (Node.Kind == StmtKind::Evaluate)
    return exact(Node.Value);
  std::string Text = (Node.Place == Storage::Shared ? "shared " : "") + declaration(*Node.Var);
  if (Node.Count)
    return Text + " = fresh[" + exact(Node.Count) + "]";
  return Node.Value ? Text + " = " + exact(Node.Value) : Text;
}

void printStmt(const Stmt &Node, unsigned Indent, llvm::raw_ostream &Out);

void printBlock(const Stmt &Block, unsigned Indent, llvm::raw_ostream &Out) {
  Out << "{\n";
  for (const Stmt *Child : Block.Children)
    printStmt(*Child, Indent + 2, Out);
  Out.indent(Indent) << "}";
}

void printStmt(const Stmt &Node, unsigned Indent, llvm::raw_ostream &Out) {
  if (Node.Acc)
    Out.indent(Indent) << "#pragma acc " << Node.Acc->Text << "\n";
  Out.indent(Indent);
  switch (Node.Kind) {
  case StmtKind::Block:
    printBlock(Node, Indent, Out);
    break;
  case StmtKind::Declare:
  case StmtKind::Evaluate:
    Out << simpleStatement(Node) << ";";
    break;
  case StmtKind::If:
  case StmtKind::Switch:
    printBlock(*Node.Body, Indent,
               Out << (Node.Kind == StmtKind::If ? "if (" : "switch (") << exact(Node.Value)
                   << ") ");
    if (Node.Else)
      printBlock(*Node.Else, Indent, Out << " else ");
    break;
  case StmtKind::For:
    Out << "for (" << (Node.Init ? simpleStatement(*Node.Init) : "") << "; " << exact(Node.Value)
        << "; " << exact(Node.Step) << ") ";
    printBlock(*Node.Body, Indent, Out);
    break;
  case StmtKind::DoWhile:
    printBlock(*Node.Body, Indent, Out << "do ");
    Out << " while (" << exact(Node.Value) << ");";
    break;
  case StmtKind::Case:
    Out << (Node.Value ? "case " : "default") << exact(Node.Value) << ":";
    break;
  case StmtKind::Label:
    Out << Node.Text << ":";
    break;
  case StmtKind::Goto:
    Out << "goto " << Node.Text << ";";
    break;
  case StmtKind::Break:
    Out << "break;";
    break;
  case StmtKind::Continue:
    Out << "continue;";
    break;
  case StmtKind::Return:
    Out << (Node.Value ? "return " : "return") << exact(Node.Value) << ";";
    break;
  case StmtKind::Comment:
    Out << "// " << Node.Text;
    break;
  }
  Out << "\n";
}

void printFunction(const Function &F, llvm::raw_ostream &Out) {
  Out << (F.IsKernel ? "kernel " : "function ") << F.Name << "(";
  llvm::interleaveComma(F.Parameters, Out, [&](const Variable *Var) { Out << declaration(*Var); });
  Out << ") -> " << toString(*F.Result);
  if (F.Parallelism != Level::Seq)
    Out << " " << spelling(F.Parallelism);
  if (F.IsExported)
    Out << " exported";
  if (F.Body)
    printBlock(*F.Body, 0, Out << " ");
  Out << "\n";
}

void printConstruct(const Construct &C, llvm::raw_ostream &Out) {
  Out << C.Function << ", line " << C.Loc.Line << ": " << C.Text << "\n";
  for (const DataItem &Item : C.Data)
    Out << "  " << spelling(Item.Action) << " " << Item.Text << "\n";
  if (!C.Compute)
    return;
  for (const Capture &Captured : C.Compute->Captures)
    Out << "  captures " << declaration(*Captured.Var) << "\n";
  if (C.Compute->Body)
    printStmt(*C.Compute->Body, 2, Out);
}

std::string integerName(const Type &Ty) {
  llvm::StringRef Name = pick(llvm::Log2_64(Ty.Size), {"char", "short", "int", "long", "__int128"});
  return (Ty.Signed ? "" : "unsigned ") + Name.str();
}

} // namespace

std::string toString(const Expr &Node) { return ExprText(Conversions::Hide).of(Node).Text; }

std::string toString(const Type &Ty) {
  switch (Ty.Kind) {
  case TypeKind::Void:
    return "void";
  case TypeKind::Bool:
    return "bool";
  case TypeKind::Integer:
    return integerName(Ty);
  case TypeKind::Half:
    return "_Float16";
  case TypeKind::Float:
    return Ty.Size == 4 ? "float" : "double";
  case TypeKind::LongDouble:
    return "long double";
  case TypeKind::Complex:
    return toString(*Ty.Element) + " _Complex";
  case TypeKind::Pointer:
    return toString(*Ty.Element) + (Ty.Element->isPointer() ? "*" : " *");
  case TypeKind::Array: {
    std::string Extents;
    const Type *Part = &Ty;
    for (; Part->isArray(); Part = Part->Element)
      Extents += "[" + (Part->Count ? llvm::utostr(Part->Count) : "") + "]";
    return toString(*Part) + Extents;
  }
  case TypeKind::Function: {
    auto Names = llvm::map_range(Ty.Parameters, [](const Type *Part) { return toString(*Part); });
    return toString(*Ty.Element) + "(" + llvm::join(Names, ", ") + ")";
  }
  case TypeKind::Record:
  case TypeKind::Prelude:
    return Ty.Name.empty() ? "(unnamed)" : Ty.Name;
  }
  llvm_unreachable("unknown type");
}

llvm::StringRef spelling(Operator Op) {
  return pick(Op, {"",  "-",   "!",   "~",  "+",  "-", "*",  "/", "%",  "<<", ">>", "&", "|",
                   "^", "min", "max", "&&", "||", "<", "<=", ">", ">=", "==", "!=", ","});
}

llvm::StringRef spelling(ReductionOperator Op) {
  return pick(statedOperator(Op), {"+", "*", "max", "min", "&", "|", "^", "&&", "||"});
}

llvm::StringRef spelling(Level Parallelism) {
  return pick(Parallelism, {"gang", "worker", "vector", "seq"});
}

llvm::StringRef spelling(DataAction Action) {
  return pick(Action,
              {"copy", "copyin", "copyout", "create", "present", "no_create", "deviceptr", "attach",
               "detach", "delete", "self", "device", "use_device", "device_resident", "link"});
}

llvm::StringRef spelling(ConstructKind Kind) {
  return pick(Kind, {"parallel", "serial", "kernels", "data", "enter data", "exit data", "update",
                     "host_data", "declare", "wait", "init", "shutdown", "set"});
}

void print(const Module &M, llvm::raw_ostream &Out) {
  for (const Global &G : M.Globals) {
    Out << "global " << declaration(*G.Var) << " "
        << pick(G.Mode, {"resident", "create", "copyin", "deviceptr", "link", "undeclared"})
        << (G.Initializer ? " = " : "") << exact(G.Initializer) << "\n";
  }
  for (const Function *F : M.Functions)
    printFunction(*F, Out);
  for (const Site &S : M.Sites)
    for (const Construct &C : S.Instances)
      printConstruct(C, Out);
}

} // namespace gangway::ir
