// C may jump past an initialization and C++ may not, so where a goto or a case does that,
// `int x = 1;` is printed as `int x; x = 1;`.

#include "Emit/Statements.h"
#include "Emit/Expressions.h"
#include "Emit/Types.h"
#include "IR/EarlyStart.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::emit {
using namespace ir;
namespace {

bool hasCaseOfOuterSwitch(const Stmt *Node) {
  return Node->Kind == StmtKind::Case ||
         (Node->Kind != StmtKind::Switch && llvm::any_of(childrenOf(*Node), hasCaseOfOuterSwitch));
}

bool endsInReturn(const Stmt &Node) {
  if (Node.Kind == StmtKind::Block)
    return !Node.Children.empty() && endsInReturn(*Node.Children.back());
  if (Node.Kind == StmtKind::If)
    return Node.Else && endsInReturn(*Node.Body) && endsInReturn(*Node.Else);
  return Node.Kind == StmtKind::Return;
}

class FunctionWriter {
public:
  FunctionWriter(const Module &M, const Function &F, Names &Ids, const Constness &Consts,
                 Writer &Out)
      : F(F), Ids(Ids), Consts(Consts), Out(Out), Text(M, Ids, Consts) {}

  void write(FunctionPart Part) {
    Ids.enterFunction(F);
    Names::Scope Parameters(Ids);
    if (Part == FunctionPart::Prototype)
      return Out.line(signature() + ";");
    forEachStmt(*F.Body, [&](const Stmt &Node) {
      if (Node.Kind == StmtKind::Goto)
        ++Jumps[Node.Text];
      HasEntries |= Node.Kind == StmtKind::Label || Node.Kind == StmtKind::Case;
    });
    if (!F.Comment.empty())
      Out.comment(F.Comment);
    Out.locate(F.Loc);
    Out.open(signature());
    if (awaitsPreviousKernel(F)) {
      std::vector<std::string> Exclusive;
      for (const Variable *Parameter : F.Parameters)
        if (Parameter->IsExclusive)
          Exclusive.emplace_back(Ids.of(*Parameter));
      Out.line("gangway::await_previous_kernel(" + llvm::join(Exclusive, ", ") + ");");
    }
    writeChildren(*F.Body);
    // C lets a function end without a value that nobody uses; C++ compilers assume it never does.
    if (F.Result->Kind != TypeKind::Void && !endsInReturn(*F.Body))
      Out.line("return {};");
    Out.close();
  }

private:
  std::string signature() {
    std::vector<std::string> Parameters;
    Parameters.reserve(F.Parameters.size());
    for (const Variable *Parameter : F.Parameters)
      Parameters.push_back(declarator(*Parameter));
    std::string Head = Ids.of(F) + "(" + llvm::join(Parameters, ", ") + ")";
    if (F.MaxThreads)
      Head = llvm::formatv("__launch_bounds__({0}{1}) {2}", F.MaxThreads,
                           F.MinBlocks ? ", " + std::to_string(F.MinBlocks) : "", Head);
    const char *Linkage = F.IsKernel                ? "GANGWAY_LISTED __global__ "
                          : F.IsExported || !F.Body ? "extern \"C\" __device__ "
                                                    : "static __device__ ";
    return Linkage + spell(Ids, *F.Result, Head);
  }

  std::string declarator(const Variable &Var) {
    return spell(Ids, *Var.Ty, Ids.declare(Var),
                 {.Own = Var.IsExclusive ? "__restrict__" : "",
                  .Pointee = Consts.pointsToConst(Var) ? "const" : ""});
  }

  /// Whether a goto or a switch outside these statements leads into them.
  bool isEntered(llvm::ArrayRef<Stmt *> Range) const {
    if (!HasEntries)
      return false;
    llvm::StringMap<unsigned> Outside = Jumps;
    std::vector<llvm::StringRef> Labels;
    for (const Stmt *Root : Range) {
      forEachStmt(*Root, [&](const Stmt &Node) {
        if (Node.Kind == StmtKind::Goto)
          --Outside[Node.Text];
        if (Node.Kind == StmtKind::Label)
          Labels.emplace_back(Node.Text);
      });
    }
    return llvm::any_of(Range, hasCaseOfOuterSwitch) ||
           llvm::any_of(Labels, [&](llvm::StringRef Label) { return Outside.lookup(Label) != 0; });
  }

  void writeChildren(const Stmt &Block) {
    Names::Scope Locals(Ids);
    llvm::ArrayRef<Stmt *> Rest = Block.Children;
    while (!Rest.empty()) {
      const Stmt &Node = *Rest.consume_front();
      Out.locate(Node.Loc);
      if (Node.Kind == StmtKind::Declare)
        writeDeclare(Node, Rest);
      else if (Node.Kind == StmtKind::Case || Node.Kind == StmtKind::Label)
        writeLabel(Node, Rest);
      else
        writeStmt(Node);
    }
  }

  void writeBraced(const llvm::Twine &Head, const Stmt &Block, const llvm::Twine &Tail = "") {
    Out.open(Head);
    writeChildren(Block);
    Out.close(Tail);
  }

  void writeStmt(const Stmt &Node) {
    switch (Node.Kind) {
    case StmtKind::Block:
      if (llvm::any_of(Node.Children, [](const Stmt *Child) {
            return Child->Var || Child->Kind == StmtKind::Label || Child->Kind == StmtKind::Case;
          }))
        return writeBraced("", Node);
      return writeChildren(Node);
    case StmtKind::Evaluate:
      return Out.line(Text.discarded(*Node.Value).Text + ";");
    case StmtKind::If:
      return writeIf(Node);
    case StmtKind::For:
      return writeFor(Node);
    case StmtKind::DoWhile:
      return writeBraced("do", *Node.Body, " while (" + Text.converted(*Node.Value).Text + ");");
    case StmtKind::Switch:
      return writeBraced("switch (" + Text.exact(*Node.Value).Text + ")", *Node.Body);
    case StmtKind::Goto:
      return Out.line("goto " + Ids.ofLabel(Node.Text) + ";");
    case StmtKind::Break:
      return Out.line("break;");
    case StmtKind::Continue:
      return Out.line("continue;");
    case StmtKind::Return:
      if (Node.Value)
        return Out.line("return " + Text.converted(*Node.Value).Text + ";");
      return Out.line(F.Result->Kind == TypeKind::Void ? "return;" : "return {};");
    case StmtKind::Comment:
      return Out.comment(Node.Text);
    default:
      llvm_unreachable("a declaration or a label outside a block");
    }
  }

  void writeLabel(const Stmt &Node, llvm::ArrayRef<Stmt *> Following) {
    std::string Name = Node.Kind == StmtKind::Label ? Ids.ofLabel(Node.Text)
                       : Node.Value                 ? "case " + Text.number(*Node.Value).Text
                                                    : "default";
    bool HasStatement = llvm::any_of(Following, [](const Stmt *Next) {
      return Next->Kind != StmtKind::Comment && Next->Kind != StmtKind::Block;
    });
    Out.label(Name + (HasStatement ? ":" : ":;"));
  }

  std::string initialValue(const Stmt &Declare) const {
    if (Declare.Value->Kind == ExprKind::Zero && !Declare.Var->Ty->isPointer())
      return "{}";
    return Text.boundTo(*Declare.Var, *Declare.Value).at(Precedence::Assignment);
  }

  void writeDeclare(const Stmt &Node, llvm::ArrayRef<Stmt *> Following) {
    const Variable &Var = *Node.Var;
    if (Node.Count)
      return writeBuffer(Node);
    std::string Head = Node.Place == Storage::Shared ? "__shared__ " : "";
    if (Var.Alignment)
      Head += llvm::formatv("__align__({0}) ", Var.Alignment);
    Head += declarator(Var);
    if (Node.Value && Node.Place == Storage::Thread && !isEntered(Following))
      return Out.line(Head + " = " + initialValue(Node) + ";");
    Out.line(Head + ";");
    if (Node.Value && Var.Ty->isArray())
      Out.line(llvm::formatv("memset({0}, 0, sizeof({0}));", Ids.of(Var)));
    else if (Node.Value)
      Out.line(Ids.of(Var) + " = " + initialValue(Node) + ";");
  }

  void writeBuffer(const Stmt &Node) {
    assert(Node.Place == Storage::Thread && "shared memory has a fixed size");
    std::string Name = Ids.declare(
        Buffers.emplace_back(Variable{.Name = Node.Var->Name + "_storage", .Temporary = true}));
    Out.line("gangway::buffer<" + spell(Ids, *Node.Var->Ty->Element) + "> " + Name + "(" +
             Text.number(*Node.Count).at(Precedence::Assignment) + ");");
    Out.line(declarator(*Node.Var) + " = " + Name + ".data();");
  }

  void writeIf(const Stmt &Node) {
    Out.open("if (" + Text.converted(*Node.Value).Text + ")");
    writeChildren(*Node.Body);
    const Stmt *Else = Node.Else;
    while (Else && Else->Children.size() == 1 && Else->Children.front()->Kind == StmtKind::If) {
      const Stmt &Next = *Else->Children.front();
      Out.locate(Next.Loc);
      Out.reopen("else if (" + Text.converted(*Next.Value).Text + ")");
      writeChildren(*Next.Body);
      Else = Next.Else;
    }
    if (Else && !Else->Children.empty()) {
      Out.reopen("else");
      writeChildren(*Else);
    }
    Out.close();
  }

  void writeFor(const Stmt &Loop) {
    Names::Scope Counter(Ids);
    const Stmt *Init = Loop.Init;
    bool InitStandsApart = Init && Init->Var && (Init->Count || isEntered(Loop.Body));
    std::string Start;
    if (InitStandsApart) {
      Out.open("");
      writeDeclare(*Init, Loop.Body);
    } else if (Init && Init->Var) {
      Start = declarator(*Init->Var);
      Start += Init->Value ? " = " + initialValue(*Init) : "";
    } else if (Init && Init->Value) {
      Start = Text.discarded(*Init->Value).Text;
    }
    std::string Test = Loop.Value ? Text.converted(*Loop.Value).Text : "";
    std::string Step = Loop.Step ? " " + Text.discarded(*Loop.Step).Text : "";
    if (Loop.Unroll)
      Out.pragmaBeforeLine("#pragma unroll" +
                           (*Loop.Unroll ? " " + llvm::utostr(*Loop.Unroll) : ""));
    if (Start.empty() && Step.empty() && !Test.empty())
      writeBraced("while (" + Test + ")", *Loop.Body);
    else
      writeBraced("for (" + Start + (Test.empty() ? ";" : "; ") + Test + ";" + Step + ")",
                  *Loop.Body);
    if (InitStandsApart)
      Out.close();
  }

  const Function &F;
  Names &Ids;
  const Constness &Consts;
  Writer &Out;
  Expressions Text;
  llvm::StringMap<unsigned> Jumps; ///< How many gotos name each label.
  bool HasEntries = false;
  std::deque<Variable> Buffers;
};

} // namespace

void writeFunction(const Module &M, const Function &F, FunctionPart Part, Names &Ids,
                   const Constness &Consts, Writer &Out) {
  FunctionWriter(M, F, Ids, Consts, Out).write(Part);
}

} // namespace gangway::emit
