// -Minfo, in nvc's layout, which scripts read:
//
//   relax:
//        10, Generating present(a[:n*n])
//            Generating NVIDIA GPU code
//            11, #pragma acc loop gang /* blockIdx.x */
//                Generating reduction(max:error)
//        13, Loop is parallelizable
#include "Report/Report.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr unsigned NumberWidth = 7;
constexpr unsigned DetailIndent = 4;

bool isAdvice(const Remark &Item) { return Item.Topic == Remark::Kind::Advice; }

/// A line number is printed when it differs from the one above.
void printRemarks(ArrayRef<Remark> Remarks, unsigned Width, bool WithReasons, raw_ostream &Out) {
  unsigned Previous = 0;
  for (const Remark &Item : Remarks) {
    if (Item.Line != 0 && Item.Line != Previous) {
      Out << format_decimal(Item.Line, Width) << ", ";
      Previous = Item.Line;
    } else {
      Out.indent(Width + 2);
    }
    Out << Item.Text << '\n';
    if (WithReasons && !Item.Reason.empty())
      Out.indent(Width + 4) << '(' << Item.Reason << ")\n";
    printRemarks(Item.Details, Width + DetailIndent, WithReasons, Out);
  }
}

void printDecisions(ArrayRef<ConstructSummary> Constructs, bool WithReasons, raw_ostream &Out) {
  while (!Constructs.empty()) {
    const ConstructSummary &First = Constructs.front();
    const ArrayRef<ConstructSummary> Group = Constructs.take_while([&](const auto &Construct) {
      return Construct.Function == First.Function && Construct.File == First.File;
    });
    Constructs = Constructs.drop_front(Group.size());

    std::vector<Remark> Remarks;
    for (const ConstructSummary &Construct : Group)
      append_range(Remarks, Construct.Remarks);
    erase_if(Remarks, isAdvice);
    if (Remarks.empty())
      continue;
    Out << (First.Function.empty() ? First.File : First.Function) << ":\n";
    printRemarks(Remarks, NumberWidth, WithReasons, Out);
  }
}

} // namespace

void printAdvice(StringRef File, ArrayRef<Remark> Remarks, raw_ostream &Out) {
  for (const Remark &Item : make_filter_range(Remarks, isAdvice))
    Out << File << ':' << Item.Line << ": remark: " << Item.Text << '\n';
}

void printFeedback(ArrayRef<ConstructSummary> Constructs, Feedback Wanted, raw_ostream &Out) {
  if (Wanted.Decisions)
    printDecisions(Constructs, Wanted.Reasons, Out);
  if (Wanted.Advice)
    for (const ConstructSummary &Construct : Constructs)
      printAdvice(Construct.File, Construct.Remarks, Out);
}

} // namespace gangway
