#include "Driver/Fortran/Gfortran.h"

#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Launcher/Launchers.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gangway {
namespace {

std::string folderOf(const FortranSource &Source) {
  return sys::path::has_parent_path(Source.Path) ? sys::path::parent_path(Source.Path).str() : ".";
}

} // namespace

Expected<std::string> Gfortran::find() {
  const std::string Name = sys::Process::GetEnv("GANGWAY_GFORTRAN").value_or("gfortran");
  if (const ErrorOr<std::string> Found = sys::findProgramByName(Name);
      Found && sys::fs::can_execute(*Found))
    return *Found;
  return createStringError(
      "cannot find " + Name +
      ", which compiles the host's Fortran; put it on the PATH, or name it in GANGWAY_GFORTRAN");
}

bool Gfortran::run(ArrayRef<std::string> Words) const {
  std::vector<StringRef> Command = {Path};
  append_range(Command, Words);
  std::string Problem;
  const int Status = sys::ExecuteAndWait(Path, Command, std::nullopt, {}, 0, 0, &Problem);
  if (Status < 0)
    reportError("gfortran failed: " + Problem);
  return Status == 0;
}

bool Gfortran::runListing(std::vector<std::string> Words, StringRef Output,
                          StringRef Scratch) const {
  append_range(Words, Flags.ForDependencies);
  SmallString<128> File(Output);
  sys::path::replace_extension(File, "d");
  if (const auto Stated = llvm::find(Flags.ForDependencies, "-MF");
      Stated != Flags.ForDependencies.end())
    File = Stated[1];
  if (!run(Words))
    return false;
  if (Flags.ForDependencies.empty() || !sys::fs::is_regular_file(File))
    return true;
  std::string Text;
  if (failed(readFile(File.str().str()).moveInto(Text)))
    return false;
  const auto Replace = [&](const std::string &Pattern, const std::string &New) {
    for (const Regex Old(Pattern); Old.match(Text);)
      Text = Old.sub(New, Text);
  };
  Replace(Regex::escape(ownModules()) + "/[a-z_]*\\.mod:?", "");
  for (const auto &[Own, Copy] : Inputs)
    if (Own != Copy)
      Replace(Regex::escape(Copy), Own.str());
  if (!Scratch.empty())
    Replace(Regex::escape(Scratch) + "/", Flags.ModuleFolder ? *Flags.ModuleFolder + "/" : "");
  return !failed(writeFile(File.str().str(), Text));
}

std::string Gfortran::locate(StringRef Name) const {
  return StringRef(expectedToOptional(runCapturing({Path, "-print-file-name=" + Name.str()},
                                                   Session.Files.path("gfortran.log")))
                       .value_or(""))
      .trim()
      .str();
}

std::string Gfortran::ownModules() const {
  const std::string Folder = Session.Files.path("modules");
  std::ignore = sys::fs::create_directories(Folder);
  return Folder;
}

bool Gfortran::provide(StringRef Name) {
  return !Provided.insert(Name).second ||
         run({"-fsyntax-only", "-J", ownModules(),
              joinPath(includeFolder(), "gangway/fortran/" + Name + ".f90")});
}

std::vector<std::string> Gfortran::flagsFor(const FortranSource &Source, bool Preprocesses,
                                            std::optional<std::string> ModuleFolder) const {
  std::vector<std::string> Words = {"-I", folderOf(Source), "-I", ownModules()};
  append_range(Words, Flags.ForGfortran);
  if (Flags.ModuleFolder)
    append_values(Words, ModuleFolder ? "-I" : "-J", *Flags.ModuleFolder);
  if (ModuleFolder)
    append_values(Words, "-J", *ModuleFolder);
  append_values(Words, "-I", includeFolder(), Source.IsFixedForm ? "-ffixed-form" : "-ffree-form");
  if (Preprocesses && Session.Given.Directives)
    Words.emplace_back("-D_OPENACC=202506");
  if (Preprocesses && isCalledNvc())
    append_range(Words, NvcMacros);
  if (Preprocesses)
    append_range(Words, Flags.ForPreprocessor);
  append_values(Words, "-x", Preprocesses ? "f95-cpp-input" : "f95");
  return Words;
}

std::string Gfortran::inputFor(const FortranSource &Source) const {
  const auto [Entry, IsNew] = Inputs.try_emplace(Source.Path, Source.Path);
  const std::optional<std::string> Text =
      IsNew && Source.IsPreprocessed ? expectedToOptional(readFile(Source.Path)) : std::nullopt;
  if (!Text)
    return Entry->second;
  constexpr size_t ContinuationColumn = 5;
  const Regex Directive(
      "^# *(if|ifdef|ifndef|elif|else|endif|define|undef|include|error)([^a-z0-9_]|$)");
  std::string Copy = "#line 1 " + quoteForC(Source.Path) + "\n";
  bool Differs = false;
  for (const StringRef Line : split(*Text, '\n')) {
    const StringRef Bare = Line.ltrim();
    const size_t Indent = Line.size() - Bare.size();
    const bool Moves = Indent != 0 && Bare.starts_with("#") && Directive.match(Bare) &&
                       !(Source.IsFixedForm && Indent == ContinuationColumn);
    ((Copy += Moves ? Bare : Line) += '\n');
    Differs |= Moves;
  }
  if (const std::string Path =
          Session.Files.path(Twine(Inputs.size()) + "-" + sys::path::filename(Source.Path));
      Differs && !failed(writeFile(Path, Copy)))
    Entry->second = Path;
  return Entry->second;
}

std::optional<fortran::SourceText> Gfortran::read(const FortranSource &Source) const {
  std::string File = Source.Path;
  if (Source.IsPreprocessed) {
    std::vector<std::string> Words = flagsFor(Source, /*Preprocesses=*/true);
    erase_if(Words, [](StringRef Each) { return Each == "-P" || Each == "-v"; });
    append_values(Words, "-E", "-w", inputFor(Source), "-o",
                  File = Session.Files.path("preprocessed"));
    if (!run(Words))
      return std::nullopt;
  }
  std::string Text;
  if (failed(readFile(File).moveInto(Text)))
    return std::nullopt;
  std::vector<std::string> Folders = Flags.IncludeFolders;
  append_values(Folders, folderOf(Source), Flags.ModuleFolder.value_or("."), includeFolder());
  fortran::Dialect Language = Flags.Language;
  Language.IsFixedForm = Source.IsFixedForm;
  return fortran::readSource(Text, Source.Path, Folders, Language);
}

fortran::SearchPaths Gfortran::searchPaths(const FortranSource &Source,
                                           const fortran::Vocabulary &Used) const {
  fortran::SearchPaths Paths{{".", folderOf(Source), ownModules()},
                             joinPath(libraryFolder(), "gangway/flang")};
  append_range(Paths.Modules, Flags.IncludeFolders);
  if (Flags.ModuleFolder)
    Paths.Modules.push_back(*Flags.ModuleFolder);
  if (any_of(Used.Modules, [](StringRef Each) { return Each.starts_with("omp_lib"); }))
    Paths.Modules.push_back(locate("finclude"));
  return Paths;
}

} // namespace gangway
