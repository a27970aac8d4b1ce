// --report=FILE.json. Keys may be added within a version; a change of meaning starts a new one.
#include "Report/Report.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr int ReportVersion = 1;

StringRef topicName(Remark::Kind Topic) {
  switch (Topic) {
  case Remark::Kind::Data:
    return "data";
  case Remark::Kind::Kernel:
    return "kernel";
  case Remark::Kind::Schedule:
    return "schedule";
  case Remark::Kind::Reduction:
    return "reduction";
  case Remark::Kind::Parallelism:
    return "parallelism";
  case Remark::Kind::Inference:
    return "inference";
  case Remark::Kind::Routine:
    return "routine";
  case Remark::Kind::Advice:
    return "advice";
  }
  llvm_unreachable("unknown kind of remark");
}

class JsonPrinter {
public:
  explicit JsonPrinter(raw_ostream &Stream) : Out(Stream, /*IndentSize=*/2) {}

  void print(const BuildReport &Report) {
    Out.object([&] {
      Out.attribute("version", ReportVersion);
      list("constructs", Report.Constructs);
      list("kernels", Report.Kernels);
      list("linked_kernels", Report.LinkedKernels);
    });
  }

private:
  template <typename Item> void list(StringRef Key, const std::vector<Item> &Items) {
    Out.attributeArray(Key, [&] {
      for (const Item &Each : Items)
        Out.object([&] { fields(Each); });
    });
  }

  void fields(const ConstructSummary &Construct) {
    Out.attribute("file", asUtf8(Construct.File));
    Out.attribute("function", Construct.Function);
    Out.attribute("line", Construct.Line);
    list("remarks", Construct.Remarks);
    list("kernels", Construct.Kernels);
  }

  void fields(const Remark &Item) {
    Out.attribute("topic", topicName(Item.Topic));
    Out.attribute("line", Item.Line);
    Out.attribute("text", asUtf8(Item.Text));
    if (!Item.Reason.empty())
      Out.attribute("reason", asUtf8(Item.Reason));
    if (!Item.Details.empty())
      list("details", Item.Details);
    if (!Item.File.empty())
      Out.attribute("file", asUtf8(Item.File));
    if (!Item.Fixes.empty())
      list("fixits", Item.Fixes);
  }

  void fields(const FixIt &Fix) {
    Out.attribute("file", asUtf8(Fix.File));
    Out.attribute("line", Fix.Line);
    Out.attribute("column", Fix.Column);
    Out.attribute("length", Fix.Old.size());
    Out.attribute("text", asUtf8(Fix.New));
  }

  void fields(const KernelSummary &Kernel) {
    Out.attribute("name", Kernel.Name);
    Out.attribute("line", Kernel.Line);
    Out.attribute("threads", Kernel.Threads);
  }

  void fields(const KernelReport &Kernel) {
    const KernelResources &Used = Kernel.Resources;
    Out.attribute("file", asUtf8(Kernel.Plan.File));
    fields(Kernel.Plan);
    Out.attribute("architecture", Used.Architecture);
    Out.attribute("registers", Used.Registers);
    Out.attribute("spill_store_bytes", Used.SpillStoreBytes);
    Out.attribute("spill_load_bytes", Used.SpillLoadBytes);
    Out.attribute("shared_bytes", Used.SharedBytes);
    Out.attribute("constant_bytes", Used.ConstantBytes);
    Out.attribute("local_bytes", Used.LocalBytes);
    list("advice", Kernel.Advice);
    if (Kernel.Occupied)
      Out.attributeObject("occupancy", [&] { fields(*Kernel.Occupied); });
  }

  void fields(const Occupancy &Occupied) {
    Out.attribute("blocks", Occupied.Blocks);
    Out.attribute("warps", Occupied.Warps);
    Out.attribute("max_warps", Occupied.MaxWarps);
    Out.attribute("limiters", Occupied.Limiters);
    if (Occupied.Next)
      Out.attribute("next", json::Object{{"registers", Occupied.Next->Registers},
                                         {"warps", Occupied.Next->Warps}});
  }

  json::OStream Out;
};

} // namespace

std::string asUtf8(StringRef Text) { return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text); }

void printJson(const BuildReport &Report, raw_ostream &Out) {
  JsonPrinter(Out).print(Report);
  Out << '\n';
}

} // namespace gangway
