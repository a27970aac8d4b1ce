// --report=FILE.sarif: the advice and its fix-its in SARIF 2.1.0, for editors and code review
// tools.
#include "Report/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace gangway {
namespace {

json::Object artifactAt(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (const char Each : Path)
    Uri += isAlnum(Each) || StringRef("/-._~").contains(Each) ? std::string(1, Each)
                                                              : "%" + toHex(StringRef(&Each, 1));
  return json::Object{{"uri", Uri}};
}

json::Object changeFor(const FixIt &Fix) {
  json::Object Deleted{{"startLine", Fix.Line},
                       {"startColumn", Fix.Column},
                       {"endColumn", Fix.Column + Fix.Old.size()}};
  json::Object Replacement{{"deletedRegion", std::move(Deleted)},
                           {"insertedContent", json::Object{{"text", asUtf8(Fix.New)}}}};
  return json::Object{{"artifactLocation", artifactAt(Fix.File)},
                      {"replacements", json::Array{std::move(Replacement)}}};
}

/// One fix may not name a file twice, so each edit is a fix of its own.
json::Object resultFor(StringRef File, const Remark &Advice) {
  json::Object Place{{"artifactLocation", artifactAt(Advice.File.empty() ? File : Advice.File)},
                     {"region", json::Object{{"startLine", std::max(Advice.Line, 1U)}}}};
  json::Array Fixes;
  for (const FixIt &Fix : Advice.Fixes)
    Fixes.push_back(json::Object{{"artifactChanges", json::Array{changeFor(Fix)}}});
  return json::Object{
      {"ruleId", "advice"},
      {"level", "note"},
      {"message", json::Object{{"text", asUtf8(Advice.Text)}}},
      {"locations", json::Array{json::Object{{"physicalLocation", std::move(Place)}}}},
      {"fixes", std::move(Fixes)}};
}

} // namespace

void printSarif(const BuildReport &Report, raw_ostream &Out) {
  json::Array Results;
  const auto Add = [&](StringRef File, ArrayRef<Remark> Remarks) {
    for (const Remark &Each : Remarks)
      if (Each.Topic == Remark::Kind::Advice)
        if (json::Value Result = resultFor(File, Each); !is_contained(Results, Result))
          Results.push_back(std::move(Result));
  };
  for (const ConstructSummary &Construct : Report.Constructs)
    Add(Construct.File, Construct.Remarks);
  for (const KernelReport &Kernel :
       concat<const KernelReport>(Report.Kernels, Report.LinkedKernels))
    Add(Kernel.Plan.File, Kernel.Advice);

  json::Object Run{{"tool", json::Object{{"driver", json::Object{{"name", "Gangway"}}}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", std::move(Results)}};
  Out << formatv("{0:2}\n", json::Value(json::Object{{"version", "2.1.0"},
                                                     {"runs", json::Array{std::move(Run)}}}));
}

} // namespace gangway
