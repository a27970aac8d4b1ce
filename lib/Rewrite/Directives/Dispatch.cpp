// Instantiations whose launchers read the same share one. If more than one is left, the directive
// indexes a table of them.
#include "Rewrite/Directives/Dispatch.h"
#include "Directive/Report.h"
#include "Launcher/DirectiveLauncher.h"
#include "clang/AST/ASTContext.h"

namespace gangway {

std::string Dispatcher::printLauncher(const Occurrence &Where) const {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (Where.Construct->Compute)
    Regions.print(Where, Out);
  else
    printDirectiveLauncher(*Where.Construct, Out);
  return Text;
}

Callee Dispatcher::addLaunchers(llvm::ArrayRef<Occurrence *> Instances) {
  const ir::Construct &First = *Instances.front()->Construct;
  llvm::StringMap<std::string> ByBody;
  std::vector<std::string> Names;
  for (const Occurrence *Each : Instances) {
    const std::string &Name = Each->Construct->Launcher;
    const std::string Text = printLauncher(*Each);
    const auto [Entry, IsNew] = ByBody.try_emplace(llvm::join(llvm::split(Text, Name), ""), Name);
    Names.push_back(Entry->second);
    if (!IsNew)
      continue;
    // Dozens of launchers inlined into one function take the optimiser several times as long.
    Declarations += declareLauncher(First.Kind, Name) + " __attribute__((__noinline__));\n";
    Definitions += "\n" + Text;
  }
  if (ByBody.size() == 1)
    return {"", First.Launcher};

  const std::string Launchers = First.Launcher + "_all";
  Declarations += declareLauncher(First.Kind, "(*const " + Launchers + "[])") + " = {\n    " +
                  llvm::join(Names, ", ") + "};\n";
  const Callee Number = numberInstances(Instances, First.Launcher);
  return {Number.Setup, Launchers + "[" + Number.Name + "]"};
}

Callee Dispatcher::numberInstances(llvm::ArrayRef<Occurrence *> Instances,
                                   const std::string &Stem) {
  if (Selecting)
    return {"", selectPortably(Instances, Stem)};
  const std::string Variable = (InstanceVariablePrefix + Stem).str();
  for (const auto &[Number, Each] : llvm::enumerate(Instances))
    if (!Table.Numbers[Variable].try_emplace(structuralKey(*Each->Function), Number).second)
      Reporter(Each->Function->getASTContext().getDiagnostics())
          .error(Each->directive().Loc, "cannot tell '" +
                                            (Each->Construct ? Each->Construct->FullFunction
                                                             : Each->Function->getNameAsString()) +
                                            "' from another instantiation of this directive");
  return {"int " + Variable + " = -1;", Variable};
}

/// The function is defined at the end of the file, where all the types have been declared.
std::string Dispatcher::selectPortably(llvm::ArrayRef<Occurrence *> Instances,
                                       const std::string &Stem) {
  const std::optional<Selector> Found = Selecting->select(Instances);
  if (!Found)
    return "";
  const std::string Head = "template <class gangway_own> static int " + Stem + "_select()";
  Declarations += Head + ";\n";
  Definitions += "\n" + Head + " {\n  return gangway::select<gangway_own,\n      " +
                 llvm::join(Found->Known, ",\n      ") + ">();\n}\n";
  return Stem + "_select<" + Found->Own + ">()";
}

} // namespace gangway
