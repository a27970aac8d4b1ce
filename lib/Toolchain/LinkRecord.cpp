// A record is a JSON object followed by a zero byte. The linker may add more zeros in between.
#include "Toolchain/LinkRecord.h"

#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr int RecordVersion = 1;

/// File names need not be UTF-8, and JSON must be.
std::string asUtf8(StringRef Text) { return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text); }

} // namespace

// llvm::json finds these by argument-dependent lookup, which does not enter the namespace above.

static json::Value toJSON(const LinkRecord::Import &Import) {
  return json::Object{
      {"symbol", Import.DeviceSymbol}, {"name", Import.Name}, {"caller", asUtf8(Import.Caller)}};
}

static bool fromJSON(const json::Value &Value, LinkRecord::Import &Import, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("symbol", Import.DeviceSymbol) && Map.map("name", Import.Name) &&
         Map.map("caller", Import.Caller);
}

static json::Value toJSON(const KernelSummary &Kernel) {
  return json::Object{{"name", Kernel.Name},
                      {"line", Kernel.Line},
                      {"threads", Kernel.Threads},
                      {"file", asUtf8(Kernel.File)}};
}

static bool fromJSON(const json::Value &Value, KernelSummary &Kernel, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", Kernel.Name) && Map.map("line", Kernel.Line) &&
         Map.map("threads", Kernel.Threads) && Map.map("file", Kernel.File);
}

static json::Value toJSON(const Architectures &Targets) {
  return json::Object{{"cubins", json::Array(Targets.Cubins)}, {"ptx", Targets.Ptx}};
}

static bool fromJSON(const json::Value &Value, Architectures &Targets, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  std::vector<unsigned> Cubins;
  if (!Map || !Map.map("cubins", Cubins) || !Map.map("ptx", Targets.Ptx))
    return false;
  Targets.Cubins.insert(Cubins.begin(), Cubins.end());
  return true;
}

static json::Value toJSON(const CodeOptions &Options) {
  return json::Object{{"maxregcount", Options.MaxRegisters}, {"fastmath", Options.FastMath},
                      {"fma", Options.FusedMultiplyAdd},     {"flushz", Options.FlushToZero},
                      {"lineinfo", Options.LineInfo},        {"debug", Options.Debug},
                      {"loadcache", int(Options.Cache)}};
}

static bool fromJSON(const json::Value &Value, CodeOptions &Options, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  int Cache = 0;
  if (!Map || !Map.map("loadcache", Cache))
    return false;
  Options.Cache = LoadCache(Cache);
  return Map.map("maxregcount", Options.MaxRegisters) && Map.map("fastmath", Options.FastMath) &&
         Map.map("fma", Options.FusedMultiplyAdd) && Map.map("flushz", Options.FlushToZero) &&
         Map.map("lineinfo", Options.LineInfo) && Map.map("debug", Options.Debug);
}

static bool fromJSON(const json::Value &Value, LinkRecord &Record, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  int Version = 0;
  std::string Encoded;
  std::vector<char> Code;
  if (!Map || !Map.map("version", Version) || Version > RecordVersion || !Map.map("lto", Encoded) ||
      errorToBool(decodeBase64(Encoded, Code)))
    return false;
  Record.LtoIR.assign(Code.begin(), Code.end());
  return Map.map("file", Record.File) && Map.map("imports", Record.Imports) &&
         Map.map("exports", Record.Exports) && Map.map("suffix", Record.Suffix) &&
         Map.map("kernels", Record.Kernels) && Map.map("targets", Record.Targets) &&
         Map.map("options", Record.Options);
}

std::string serialize(const LinkRecord &Record) {
  const json::Value Value =
      json::Object{{"version", RecordVersion},          {"file", asUtf8(Record.File)},
                   {"imports", Record.Imports},         {"exports", Record.Exports},
                   {"lto", encodeBase64(Record.LtoIR)}, {"suffix", Record.Suffix},
                   {"kernels", Record.Kernels},         {"targets", Record.Targets},
                   {"options", Record.Options}};
  return formatv("{0}", Value).str() + '\0';
}

Expected<std::vector<LinkRecord>> readLinkRecords(StringRef Path) {
  auto Binary = object::ObjectFile::createObjectFile(Path);
  if (!Binary)
    return createFileError(Path, Binary.takeError());
  std::vector<LinkRecord> Records;
  for (const object::SectionRef &Section : Binary->getBinary()->sections()) {
    if (expectedToOptional(Section.getName()) != LinkRecordSection)
      continue;
    Expected<StringRef> Contents = Section.getContents();
    if (!Contents)
      return createFileError(Path, Contents.takeError());
    SmallVector<StringRef> Texts;
    Contents->split(Texts, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    for (StringRef Text : Texts)
      if (errorToBool(json::parse<LinkRecord>(Text).moveInto(Records.emplace_back())))
        return createStringError("an object holds device code that is damaged or comes from a "
                                 "newer Gangway; compile it again");
  }
  return Records;
}

std::vector<LinkRecord::Import> findMissingImports(ArrayRef<LinkRecord> Records) {
  std::set<std::pair<bool, StringRef>> Defined;
  for (const LinkRecord &Record : Records)
    for (const std::string &Symbol : Record.Exports)
      Defined.emplace(Record.isEmulated(), Symbol);
  std::vector<LinkRecord::Import> Missing;
  for (const LinkRecord &Record : Records)
    for (const LinkRecord::Import &Import : Record.Imports)
      if (!Defined.contains({Record.isEmulated(), Import.DeviceSymbol}))
        Missing.push_back(Import);
  return Missing;
}

} // namespace gangway
