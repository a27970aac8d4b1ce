#include "Rewrite/Text/Relocate.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include <filesystem>

using namespace clang;

namespace gangway {

class Relocation::Watcher : public PPCallbacks {
public:
  explicit Watcher(Relocation &Target) : Owner(Target) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool, CharSourceRange Name,
                          OptionalFileEntryRef File, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    const SourceManager &Sources = Owner.PP.getSourceManager();
    llvm::SmallString<128> Path = File->getName();
    Sources.getFileManager().makeAbsolutePath(Path);
    if (Sources.getFileID(Hash) == Owner.PP.getPredefinesFileID())
      Owner.Includes.push_back({{}, Path.str().str()});
    else if (Sources.isWrittenInMainFile(Hash) && Kind == SrcMgr::C_User)
      Owner.Includes.push_back({Name, Path.str().str()});
  }

private:
  Relocation &Owner;
};

Relocation::Relocation(Preprocessor &Source, std::string OutputFolder)
    : PP(Source), Folder(std::move(OutputFolder)) {
  PP.addPPCallbacks(std::make_unique<Watcher>(*this));
}

std::string Relocation::quotedPath(const Include &Included) const {
  std::error_code Failure;
  const std::filesystem::path From = std::filesystem::absolute(Folder, Failure);
  const std::filesystem::path Relative = std::filesystem::relative(Included.Path, From, Failure);
  const std::string Path = Failure || Relative.empty() ? Included.Path : Relative.string();
  // A header's name has no escapes, so one with a quotation mark needs the other form.
  return StringRef(Path).contains('"') ? "<" + Included.Path + ">" : '"' + Path + '"';
}

std::string Relocation::commandLineText() const {
  std::string Text;
  for (const auto &[Definition, IsUndefined] : PP.getPreprocessorOpts().Macros) {
    const auto [Head, Value] = StringRef(Definition).split('=');
    // Clang's driver adds this one itself.
    if (Head == "__GCC_HAVE_DWARF2_CFI_ASM")
      continue;
    Text += ("#undef " + Head.split('(').first + "\n").str();
    if (!IsUndefined)
      Text +=
          ("#define " + Head + " " + (Head == Definition ? "1" : Value.split('\n').first) + "\n")
              .str();
  }
  for (const Include &Each : Includes)
    if (Each.Name.isInvalid())
      Text += "#include " + quotedPath(Each) + "\n";
  return Text;
}

void Relocation::repointIncludes(Edits &Changes) const {
  for (const Include &Each : Includes)
    if (Each.Name.isValid() && Each.Name.getBegin().isFileID())
      Changes.replace(Each.Name, quotedPath(Each));
}

} // namespace gangway
