#include "Driver/Compile/NvcPragmas.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace gangway {
namespace {

/// Clang's name for a warning that nvc knows by this name or number. Empty if there is none.
StringRef groupOf(StringRef Warning) {
  return llvm::StringSwitch<StringRef>(Warning)
      .Cases({"deprecated_entity", "deprecated_entity_with_custom_message", "1215", "1216", "1444",
              "1445"},
             "deprecated-declarations")
      .Cases({"implicit_return_from_non_void_function", "940", "941"}, "return-type")
      .Cases({"declared_but_not_referenced", "177"}, "unused-variable")
      .Cases({"set_but_not_used", "550"}, "unused-but-set-variable")
      .Default("");
}

/// The level that each suppressed warning had before.
using SavedLevels = llvm::DenseMap<diag::kind, DiagnosticsEngine::Level>;

class WarningPragma : public PragmaHandler {
public:
  WarningPragma(StringRef Name, std::shared_ptr<SavedLevels> Shared)
      : PragmaHandler(Name), Saved(std::move(Shared)) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Word) override {
    DiagnosticsEngine &Diags = PP.getDiagnostics();
    const SourceLocation Loc = Word.getLocation();
    for (PP.LexUnexpandedToken(Word); Word.isNot(tok::eod); PP.LexUnexpandedToken(Word)) {
      SmallVector<diag::kind> Warnings;
      if (const StringRef Group = groupOf(PP.getSpelling(Word)); !Group.empty())
        Diags.getDiagnosticIDs()->getDiagnosticsInGroup(diag::Flavor::WarningOrError, Group,
                                                        Warnings);
      for (const diag::kind Each : Warnings)
        if (getName() == "diag_suppress") {
          Saved->try_emplace(Each, Diags.getDiagnosticLevel(Each, Loc));
          Diags.setSeverity(Each, diag::Severity::Ignored, Loc);
        } else if (Saved->lookup(Each) != DiagnosticsEngine::Ignored) {
          Diags.setSeverity(Each, diag::Severity::Warning, Loc);
        }
    }
  }

private:
  std::shared_ptr<SavedLevels> Saved;
};

} // namespace

void handleNvcPragmas(Preprocessor &PP) {
  const auto Saved = std::make_shared<SavedLevels>();
  for (const char *Name : {"diag_suppress", "diag_default", "diag_warning"})
    PP.AddPragmaHandler(new WarningPragma(Name, Saved));
}

} // namespace gangway
