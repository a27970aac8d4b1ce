// In `template <class T, int N, class F> void apply(F f)`, a directive's selector is
//
//   gangway::list<T, gangway::number<(long long)(N)>, F>
//
// and if F is a lambda, that is wrapped as `gangway::named<STAND_IN>([=](int i) {...})`.
#include "Rewrite/Templates/Selectors.h"
#include "Directive/Report.h"
#include "Rewrite/Templates/Instances.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gangway {
namespace {

/// A template parameter in scope, written as a type, and its argument in one instantiation.
struct Binding {
  std::string Text;
  TemplateArgument Value;
};

void bindParameters(const TemplateParameterList *Parameters, ArrayRef<TemplateArgument> Arguments,
                    std::vector<Binding> &Bindings) {
  if (!Parameters)
    return;
  for (const auto &[Parameter, Argument] : llvm::zip(*Parameters, Arguments)) {
    if (!Parameter->getIdentifier() || Parameter->isImplicit())
      continue;
    std::string Text = Parameter->getNameAsString();
    const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
    if (Value &&
        (Value->getType()->isIntegralOrEnumerationType() || Value->getType()->isDependentType()))
      Text.insert(0, "gangway::number<(long long)(").append(")>");
    else if (!isa<TemplateTypeParmDecl>(Parameter))
      continue;
    Bindings.push_back(
        {Parameter->isParameterPack() ? "gangway::list<" + Text + "...>" : Text, Argument});
  }
}

/// The template parameter behind an `auto` has no name, but the function's parameter does.
void bindAutoParameters(const FunctionDecl &Function, const FunctionDecl &Pattern,
                        std::vector<Binding> &Bindings) {
  for (const ParmVarDecl *Written : Pattern.parameters()) {
    if (!Written->getIdentifier() || !Written->getType()->isDependentType())
      continue;
    std::vector<TemplateArgument> Types;
    for (const ParmVarDecl *Actual : Function.parameters())
      if (Actual->getDeclName() == Written->getDeclName())
        Types.emplace_back(Actual->getType());
    Bindings.push_back({llvm::formatv("gangway::list<decltype({0}){1}>", Written->getName(),
                                      Written->isParameterPack() ? "..." : ""),
                        TemplateArgument::CreatePackCopy(Function.getASTContext(), Types)});
  }
}

void bindFunction(const FunctionDecl &Function, const FunctionDecl &Pattern,
                  std::vector<Binding> &Bindings) {
  const TemplateArgumentList *Arguments = Function.getTemplateSpecializationArgs();
  const TemplateParameterList *Parameters = Pattern.getDescribedTemplateParams();
  if (!Arguments || !Parameters)
    return;
  bindParameters(Parameters, Arguments->asArray(), Bindings);
  if (llvm::any_of(*Parameters, [](const NamedDecl *Each) { return Each->isImplicit(); }))
    bindAutoParameters(Function, Pattern, Bindings);
}

std::vector<Binding> bindingsIn(const DeclContext *Scope) {
  std::vector<Binding> Bindings;
  // A method that is defined outside its class may give the class's parameters other names.
  bool IsOutOfLine = false;
  while (Scope) {
    const DeclContext *Outer = Scope->getParent();
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope)) {
      if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern()) {
        bindFunction(*Function, *Pattern, Bindings);
        IsOutOfLine |= Pattern->getLexicalDeclContext()->isFileContext();
      }
      if (Function->getFriendObjectKind() != Decl::FOK_None)
        Outer = Function->getLexicalParent();
    } else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope)) {
      const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
      if (Pattern && IsOutOfLine)
        Bindings.push_back({Class->getNameAsString(),
                            TemplateArgument(Class->getASTContext().getCanonicalTagType(Class))});
      else if (Pattern)
        bindParameters(Pattern->getDescribedTemplateParams(),
                       Class->getTemplateInstantiationArgs().asArray(), Bindings);
    }
    Scope = Outer;
  }
  return Bindings;
}

/// Whether the end of the file can name Tag, given that it can name Tag's template arguments.
bool isVisible(const TagDecl &Tag) {
  const auto *Outer = dyn_cast<TagDecl>(Tag.getDeclContext());
  return Tag.hasNameForLinkage() && !Tag.getDeclContext()->isFunctionOrMethod() &&
         (!Outer ||
          (Tag.getAccess() != AS_private && Tag.getAccess() != AS_protected && isVisible(*Outer)));
}

class NameChecker : public DynamicRecursiveASTVisitor {
public:
  bool VisitTagType(TagType *Type) override {
    for (const DeclContext *Scope = Type->getDecl(); Scope; Scope = Scope->getParent())
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
        if (!TraverseTemplateArguments(Class->getTemplateArgs().asArray()))
          return false;
    return isVisible(*Type->getDecl());
  }
};

} // namespace

std::optional<Selector> Selectors::select(ArrayRef<Occurrence *> Instances) {
  std::vector<std::vector<Binding>> Bindings;
  for (const Occurrence *Each : Instances)
    Bindings.push_back(bindingsIn(Each->Function));

  std::vector<std::string> Own;
  std::vector<std::vector<TemplateArgument>> Differences(Instances.size());
  for (size_t Place = 0; Place < Bindings.front().size(); ++Place) {
    const auto KeyIn = [&](const std::vector<Binding> &Each) {
      return structuralKey(Each[Place].Value, Context);
    };
    if (llvm::all_equal(llvm::to_vector(llvm::map_range(Bindings, KeyIn))))
      continue;
    Own.push_back(Bindings.front()[Place].Text);
    for (auto [Each, Arguments] : llvm::zip_equal(Bindings, Differences))
      Arguments.push_back(Each[Place].Value);
  }

  Selector Result{"gangway::list<" + llvm::join(Own, ", ") + ">"};
  for (const auto &[Each, Arguments] : llvm::zip_equal(Instances, Differences)) {
    const std::optional<std::string> Known = spellList("gangway::list<", Arguments);
    if (!Known || llvm::is_contained(Result.Known, *Known) || !Context.getLangOpts().CPlusPlus11) {
      Reporter(Context.getDiagnostics())
          .error(
              Each->directive().Loc,
              "a host file in standard C++ cannot tell '" + Each->Construct->FullFunction +
                  "' from the other instantiations of this directive; build it with gangway-c++");
      return std::nullopt;
    }
    Result.Known.push_back(*Known);
  }
  return Result;
}

std::optional<std::string> Selectors::spellList(std::string Start,
                                                ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Each : Arguments) {
    const std::optional<std::string> Text = spell(Each);
    if (!Text)
      return std::nullopt;
    Start += (Start.back() == '<' ? "" : ", ") + *Text;
  }
  return Start + ">";
}

std::optional<std::string> Selectors::spell(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return spell(Argument.getAsType().getCanonicalType());
  case TemplateArgument::Integral:
    return llvm::formatv("gangway::number<{0}>",
                         Argument.getAsIntegral().extOrTrunc(64).getSExtValue());
  case TemplateArgument::Pack:
    return spellList("gangway::list<", Argument.getPackAsArray());
  default:
    return std::nullopt;
  }
}

std::optional<std::string> Selectors::spell(QualType Type) {
  if (NameChecker().TraverseType(Type))
    return TypeName::getFullyQualifiedName(Type, Context, Context.getPrintingPolicy(), true);
  const auto Around = [&](QualType Inner, const char *Suffix) -> std::optional<std::string> {
    const std::optional<std::string> Text = spell(Inner);
    return Text ? std::optional(*Text + Suffix) : std::nullopt;
  };
  if (Type.isVolatileQualified())
    return std::nullopt;
  if (Type.isLocalConstQualified())
    return Around(Type.getUnqualifiedType(), " const");
  if (Type->isPointerType())
    return Around(Type->getPointeeType(), " *");
  if (Type->isReferenceType())
    return Around(Type->getPointeeType(), Type->isLValueReferenceType() ? " &" : " &&");

  const TagDecl *Tag = Type->getAsTagDecl();
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Tag);
  if (!Class)
    return Tag ? spellStandIn(*Tag) : std::nullopt;
  std::vector<TemplateArgument> Arguments;
  for (const TemplateArgument &Each : Class->getTemplateArgs().asArray())
    llvm::append_range(Arguments, Each.getKind() == TemplateArgument::Pack ? Each.getPackAsArray()
                                                                           : ArrayRef(Each));
  const auto IsType = [](const TemplateArgument &Each) {
    return Each.getKind() == TemplateArgument::Type;
  };
  if (!Class->getDeclContext()->isFileContext() || !llvm::all_of(Arguments, IsType))
    return std::nullopt;
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Start = "gangway::applied<::";
  llvm::raw_string_ostream Out(Start);
  Class->getSpecializedTemplate()->printQualifiedName(Out, Policy);
  return spellList(Start, Arguments);
}

/// A class in a template is a new one in each instantiation, so its stand-in has the arguments.
std::optional<std::string> Selectors::spellStandIn(const TagDecl &Tag) {
  const auto [Entry, IsNew] = StandIns.try_emplace(Tag.getLocation(), StandIns.size());
  const std::string Start =
      llvm::formatv("gangway::list<gangway::local, gangway::number<{0}>", Entry->second);
  std::string Own = Start;
  std::vector<TemplateArgument> Arguments;
  for (const Binding &Each : bindingsIn(Tag.getDeclContext())) {
    Own += ", " + Each.Text;
    Arguments.push_back(Each.Value);
  }
  if (!Context.getLangOpts().CPlusPlus14 || (IsNew && !introduce(Tag, Own + ">")))
    return std::nullopt;
  return spellList(Start, Arguments);
}

bool Selectors::introduce(const TagDecl &Tag, const std::string &StandIn) {
  if (const auto *Closure = dyn_cast<CXXRecordDecl>(&Tag); Closure && Closure->isLambda()) {
    // The outer parentheses keep the commas from a macro whose argument the lambda is.
    Changes.surround({Closure->getLocation(), Closure->getLambdaCallOperator()->getEndLoc()},
                     "(gangway::named<" + StandIn + ">(", "))");
    return true;
  }
  const SourceManager &Sources = Context.getSourceManager();
  std::optional<Token> End =
      Lexer::findNextToken(Tag.getBraceRange().getEnd(), Sources, Context.getLangOpts());
  std::string Name = Tag.getNameAsString();
  // `struct { ... } functor;`
  if (End && End->is(tok::raw_identifier)) {
    if (Name.empty())
      Name = Tag.hasNameForLinkage() ? End->getRawIdentifier().str()
                                     : ("decltype(" + End->getRawIdentifier() + ")").str();
    End = Lexer::findNextToken(End->getLocation(), Sources, Context.getLangOpts());
  }
  if (!End || End->isNot(tok::semi) || Name.empty())
    return false;
  Changes.insert(
      End->getEndLoc(),
      llvm::formatv(" static_assert(sizeof(gangway::name<{0}, {1}>) > 0, \"\");", Name, StandIn));
  return true;
}

} // namespace gangway
