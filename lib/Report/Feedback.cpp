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

class FeedbackPrinter {
public:
  FeedbackPrinter(Feedback Level, raw_ostream &Out) : Level(Level), Out(Out) {}

  /// A line number is printed when it differs from the one above.
  void print(ArrayRef<Remark> Remarks, unsigned Width) {
    unsigned Previous = 0;
    for (const Remark &Item : Remarks) {
      if (Item.Line != 0 && Item.Line != Previous)
        Out << format_decimal(Previous = Item.Line, Width) << ", ";
      else
        Out.indent(Width + 2);
      Out << Item.Text << '\n';
      if (Level == Feedback::Reasons && !Item.Reason.empty())
        Out.indent(Width + 4) << '(' << Item.Reason << ")\n";
      print(Item.Details, Width + DetailIndent);
    }
  }

private:
  Feedback Level;
  raw_ostream &Out;
};

} // namespace

void printFeedback(ArrayRef<ConstructSummary> Constructs, Feedback Level, raw_ostream &Out) {
  if (Level == Feedback::None)
    return;
  while (!Constructs.empty()) {
    const ConstructSummary &First = Constructs.front();
    const ArrayRef<ConstructSummary> Group = Constructs.take_while([&](const auto &Construct) {
      return Construct.Function == First.Function && Construct.File == First.File;
    });
    Constructs = Constructs.drop_front(Group.size());

    std::vector<Remark> Remarks;
    for (const ConstructSummary &Construct : Group)
      append_range(Remarks, Construct.Remarks);
    if (Remarks.empty())
      continue;
    Out << (First.Function.empty() ? First.File : First.Function) << ":\n";
    FeedbackPrinter(Level, Out).print(Remarks, NumberWidth);
  }
}

} // namespace gangway
