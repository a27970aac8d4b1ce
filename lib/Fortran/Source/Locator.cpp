#include "Fortran/Source/Locator.h"

#include "clang/Basic/FileManager.h"

namespace gangway::fortran {

clang::SourceLocation Locator::encode(Position Where) {
  if (Where.Line == 0 || Where.Line > Source.Lines.size())
    return {};
  const SourceLine &Line = Source.Lines[Where.Line - 1];
  clang::FileID &File = Files[Line.File];
  if (File.isInvalid()) {
    const std::string &Name = Source.Files[Line.File];
    if (const clang::OptionalFileEntryRef Found =
            Sources.getFileManager().getOptionalFileRef(Name)) {
      File = Sources.getOrCreateFileID(*Found, clang::SrcMgr::C_User);
    } else {
      // A line mark may name a file that is not there, so its lines stand in for it.
      std::string Text;
      unsigned Count = 0;
      for (const SourceLine &Each : Source.Lines)
        if (Each.File == Line.File && Each.Number > Count)
          Text += std::string(Each.Number - std::exchange(Count, Each.Number) - 1, '\n') +
                  Each.Text + "\n";
      File = Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text, Name));
    }
  }
  return Sources.translateLineCol(File, std::max(Line.Number, 1U), std::max(Where.Column, 1U));
}

Location Locator::locate(clang::SourceLocation Where) {
  const clang::PresumedLoc Place = Sources.getPresumedLoc(Where);
  if (Place.isInvalid())
    return {};
  llvm::StringRef &Name = Names[Place.getFilename()];
  if (Name.empty())
    Name = M.save(Place.getFilename());
  return {Name, Place.getLine(), Place.getColumn(), Where.getRawEncoding()};
}

} // namespace gangway::fortran
