#include "Rewrite/Templates/Instances.h"
#include "Directive/Report.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace gangway {
namespace {

/// The rewriting moves text along a line, so a key holds no column.
unsigned lineOf(const Decl &Entity) {
  const PresumedLoc Where =
      Entity.getASTContext().getSourceManager().getPresumedLoc(Entity.getLocation());
  return Where.isValid() ? Where.getLine() : 0;
}

/// Which of the classes on its line, in its scope, Tag is.
size_t ordinalOf(const TagDecl &Tag) {
  size_t Ordinal = 0;
  for (const Decl *Sibling : Tag.getLexicalDeclContext()->decls()) {
    if (Sibling == &Tag)
      break;
    const auto *Other = dyn_cast<TagDecl>(Sibling);
    Ordinal += Other && Other->getDeclName() == Tag.getDeclName() && lineOf(*Other) == lineOf(Tag);
  }
  return Ordinal;
}

PrintingPolicy policyOf(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  return Policy;
}

std::string keyOf(QualType Type, const ASTContext &Context) {
  struct TagKeys : DynamicRecursiveASTVisitor {
    std::string Key;
    bool VisitTagType(TagType *Tag) override {
      Key += "{" + structuralKey(*Tag->getDecl()) + "}";
      return true;
    }
  } Tags;
  Tags.TraverseType(Type.getCanonicalType());
  return Type.getCanonicalType().getAsString(policyOf(Context)) + Tags.Key;
}

std::string keyOf(ArrayRef<TemplateArgument> Arguments, const ASTContext &Context) {
  std::string Key = "<";
  for (const TemplateArgument &Each : Arguments)
    Key += structuralKey(Each, Context) + ",";
  return Key + ">";
}

class InstanceResolver : public ASTConsumer, public DynamicRecursiveASTVisitor {
public:
  explicit InstanceResolver(const InstanceTable &Table) : Instances(Table) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  /// Code generation may take a function as soon as it is instantiated.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Each : Group)
      if (const auto *Function = dyn_cast<FunctionDecl>(Each);
          Function && Function->isTemplateInstantiation())
        TraverseDecl(Each);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override { TraverseAST(Context); }

  bool VisitVarDecl(VarDecl *Var) override {
    if (Var->getIdentifier() && Var->getName().starts_with(InstanceVariablePrefix) &&
        !Var->isTemplated() && Resolved.insert(Var).second)
      resolve(*Var);
    return true;
  }

private:
  void resolve(VarDecl &Var) const {
    const auto Site = Instances.Numbers.find(Var.getName());
    if (Site == Instances.Numbers.end())
      return;
    ASTContext &Context = Var.getASTContext();
    const DeclContext *Scope = Var.getDeclContext();
    while (!isa<FunctionDecl>(Scope))
      Scope = Scope->getParent();
    const auto Number = Site->second.find(structuralKey(*cast<FunctionDecl>(Scope)));
    if (Number == Site->second.end()) {
      Reporter(Context.getDiagnostics())
          .error(Var.getLocation(),
                 "Gangway has no launcher for this instantiation; please report it");
      return;
    }
    Var.setInit(IntegerLiteral::Create(
        Context, llvm::APInt(Context.getIntWidth(Context.IntTy), Number->second), Context.IntTy,
        Var.getLocation()));
  }

  const InstanceTable &Instances;
  llvm::DenseSet<const VarDecl *> Resolved;
};

} // namespace

std::string structuralKey(const Decl &Entity) {
  const ASTContext &Context = Entity.getASTContext();
  if (isa<TranslationUnitDecl>(Entity))
    return "";
  std::string Key = structuralKey(*cast<Decl>(Entity.getDeclContext())) + "::";
  if (const auto *Named = dyn_cast<NamedDecl>(&Entity); Named && Named->getIdentifier())
    Key += Named->getName();

  if (const auto *Function = dyn_cast<FunctionDecl>(&Entity)) {
    Key += llvm::formatv("@{0}/{1}", lineOf(*Function->getFirstDecl()),
                         static_cast<int>(Function->getOverloadedOperator()));
    if (const TemplateArgumentList *Arguments = Function->getTemplateSpecializationArgs())
      Key += keyOf(Arguments->asArray(), Context);
    // Not the result: it may be a local class, whose key starts with this one.
    for (const ParmVarDecl *Parameter : Function->parameters())
      Key += "(" + keyOf(Parameter->getType(), Context) + ")";
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      Key += Method->getMethodQualifiers().getAsString();
  } else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Entity)) {
    Key += keyOf(Class->getTemplateArgs().asArray(), Context);
  } else if (const auto *Tag = dyn_cast<TagDecl>(&Entity)) {
    if (!Tag->getIdentifier() || Tag->getDeclContext()->isFunctionOrMethod())
      Key +=
          llvm::formatv("@{0}#{1}", lineOf(*Tag->getFirstDecl()), ordinalOf(*Tag->getFirstDecl()));
  }
  return Key;
}

std::string structuralKey(const TemplateArgument &Argument, const ASTContext &Context) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return keyOf(Argument.getAsType(), Context);
  case TemplateArgument::Pack:
    return keyOf(Argument.getPackAsArray(), Context);
  default:
    std::string Key;
    llvm::raw_string_ostream Out(Key);
    Argument.print(policyOf(Context), Out, /*IncludeType=*/true);
    if (Argument.getKind() == TemplateArgument::Declaration)
      Key += structuralKey(*Argument.getAsDecl());
    return Key;
  }
}

std::unique_ptr<ASTConsumer> createInstanceResolver(const InstanceTable &Instances) {
  return std::make_unique<InstanceResolver>(Instances);
}

} // namespace gangway
