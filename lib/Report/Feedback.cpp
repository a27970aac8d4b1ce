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
#include "llvm/ADT/StringSet.h"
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

void printFix(const FixIt &Fix, raw_ostream &Out) {
  Out << Fix.File << ':' << Fix.Line << ':' << Fix.Column << ": note: fix-it: ";
  if (Fix.Old.empty())
    Out << "insert '" << StringRef(Fix.New).rtrim() << "'\n";
  else
    Out << "replace '" << Fix.Old << "' with '" << Fix.New << "'\n";
}

/// The instantiations of a template mostly get the same advice.
void printAdviceOnce(ArrayRef<ConstructSummary> Constructs, raw_ostream &Out) {
  StringSet<> Printed;
  for (const ConstructSummary &Construct : Constructs)
    for (const Remark &Item : Construct.Remarks) {
      std::string Text;
      raw_string_ostream Buffer(Text);
      printAdvice(Construct.File, Item, Buffer);
      if (Printed.insert(Text).second)
        Out << Text;
    }
}

} // namespace

void printAdvice(StringRef File, ArrayRef<Remark> Remarks, raw_ostream &Out) {
  for (const Remark &Item : make_filter_range(Remarks, isAdvice)) {
    Out << (Item.File.empty() ? File : Item.File) << ':' << Item.Line << ": remark: " << Item.Text
        << '\n';
    for (const FixIt &Fix : Item.Fixes)
      printFix(Fix, Out);
  }
}

void printFeedback(ArrayRef<ConstructSummary> Constructs, Feedback Wanted, raw_ostream &Out) {
  if (Wanted.Decisions)
    printDecisions(Constructs, Wanted.Reasons, Out);
  if (Wanted.Advice)
    printAdviceOnce(Constructs, Out);
}

} // namespace gangway
