#include "Fortran/Inputs/DataItems.h"

#include "Fortran/Source/Directives.h"
#include "Fortran/Walk.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

/// One dimension of a section, in elements from the array's first.
struct Range {
  Word Offset, Length, Step = 1;
};

class ItemBuilder {
public:
  ItemBuilder(StringRef Written, HostObjects &Objects)
      : Text(Written), Rest(Written), Host(Objects), Frame(Objects.Frame) {}

  Expected<std::optional<ir::DataItem>> build(const Expr &Designator, ir::DataAction Action) {
    const bool IsSection = Designator.What == Expr::Kind::Subscripts;
    Expected<HostObject> Whole = find(IsSection ? Designator.operand() : Designator);
    if (!Whole)
      return Whole.takeError();
    Item = {.Text = Text.str(), .Action = Action};
    Item.Part = (IsSection ? Designator.operand() : Designator).What == Expr::Kind::Name
                    ? ir::DataItem::RootPart::Whole
                    : ir::DataItem::RootPart::Inside;
    if (Whole->Descriptor) {
      Item.Descriptor = Frame.input(*Whole->Descriptor);
      Item.DescriptorBytes = Whole->DescriptorBytes;
    }
    if (Action == ir::DataAction::Attach || Action == ir::DataAction::Detach)
      return attachment(Designator, *Whole);
    Item.Base = Frame.input(Whole->MayBeStrided ? Host.hullOf(*Whole).Start : Whole->Address);
    if (Action == ir::DataAction::Deviceptr && !Whole->Dimensions.empty()) {
      Item.Form = ir::DataItem::BaseForm::PointerValue;
      return Item;
    }
    if (Whole->Dimensions.empty()) {
      Item.Bytes = Frame.input(Whole->ElementBytes);
      return Item;
    }
    if (Whole->IsAssumedSize && Item.Part == ir::DataItem::RootPart::Whole)
      Item.Part = ir::DataItem::RootPart::Pointee;
    if (Whole->IsAssumedSize && !IsSection)
      return withoutExtent(*Whole);
    std::vector<Range> Ranges;
    for (const HostObject::Dimension &Each : Whole->Dimensions)
      Ranges.push_back({0, Each.Extent});
    if (Error Problem = IsSection ? readSection(Designator, *Whole, Ranges) : Error::success())
      return Problem;
    addDimensions(*Whole, Ranges);
    return Item;
  }

private:
  static Error refuse(const Twine &Message) { return createStringError(Message); }

  /// The texts of the next subscripts.
  std::vector<StringRef> takeSubscripts() {
    Rest = Rest.split('(').second;
    const StringRef Inside = splitOutsideBrackets(Rest, ')').front();
    Rest = Rest.drop_front(Inside.end() - Rest.begin());
    return splitOutsideBrackets(Inside, ',');
  }

  Word evaluate(const Expr *Typed, StringRef Written) {
    const std::optional<int64_t> Known = constantOf(Typed);
    return Known ? Word(*Known) : Frame.evaluate(Written.str());
  }

  Expected<HostObject> find(const Expr &Node) {
    if (Node.What == Expr::Kind::Name && Node.Sym->Shape == Symbol::Form::AssumedRank)
      return refuse("'" + Text + "' has an assumed rank, which data clauses do not support");
    if (Node.What == Expr::Kind::Name)
      return Host.variable(*Node.Sym, Node.Text);
    if (Node.What != Expr::Kind::Component && Node.What != Expr::Kind::Subscripts)
      return refuse("'" + Text + "' is not a variable, a component or a section");
    if (Node.What == Expr::Kind::Component && Node.operand().Rank != 0)
      return refuse("cannot name a component of each element of an array; name the array itself, "
                    "or one element's component");
    Expected<HostObject> Parent = find(Node.operand());
    if (!Parent)
      return Parent;
    if (Node.What == Expr::Kind::Component)
      return Host.component(*Parent, *Node.Sym);
    std::vector<Word> Subscripts;
    for (const auto [Typed, Written] : zip(drop_begin(Node.Operands), takeSubscripts()))
      Subscripts.push_back(evaluate(Typed, Written));
    return Host.element(*Parent, Subscripts);
  }

  Expected<std::optional<ir::DataItem>> attachment(const Expr &Designator,
                                                   const HostObject &Whole) {
    if (!Designator.Sym || !Designator.Sym->isIndirect())
      return refuse("'" + Text +
                    "' is neither a pointer nor allocatable, so it cannot be attached or detached");
    // Kernels get the bounds of any other variable from the host.
    if (!Whole.Descriptor)
      return std::nullopt;
    Item.Base = Frame.input(Whole.Address);
    Item.Part = ir::DataItem::RootPart::Inside;
    return Item;
  }

  Expected<std::optional<ir::DataItem>> withoutExtent(const HostObject &Whole) {
    using enum ir::DataAction;
    if (!is_contained({Present, NoCreate, Deviceptr, UseDevice, Delete}, Item.Action))
      return refuse(
          "the size of '" + Text + "' is unknown, since it is assumed; give its bounds, as in '" +
          Text +
          (Whole.Dimensions.size() > 1
               ? "(" + join(std::vector<std::string>(Whole.Dimensions.size() - 1, ":"), ", ") + ", "
               : "(") +
          "1:n)'");
    Item.Form = ir::DataItem::BaseForm::PointerValue;
    return Item;
  }

  Error readSection(const Expr &Designator, const HostObject &Whole, std::vector<Range> &Ranges) {
    for (const auto [Typed, Written, Own, Result] :
         zip(drop_begin(Designator.Operands), takeSubscripts(), Whole.Dimensions, Ranges)) {
      if (Typed->What != Expr::Kind::Triplet && Typed->Rank != 0)
        return refuse("'" + Text + "' has a vector subscript, which data clauses do not take");
      if (Typed->What != Expr::Kind::Triplet) {
        Result = {Frame.subtract(evaluate(Typed, Written), Own.Lower), 1};
        continue;
      }
      const std::vector<StringRef> Parts = splitOutsideBrackets(Written, ':');
      if (!Parts[0].empty())
        Result.Offset = Frame.subtract(evaluate(Typed->Operands[0], Parts[0]), Own.Lower);
      const Word Last = Parts[1].empty()
                            ? Frame.subtract(Own.Extent, 1)
                            : Frame.subtract(evaluate(Typed->Operands[1], Parts[1]), Own.Lower);
      Result.Step = evaluate(Typed->Operands[2], Parts.back());
      if (Result.Step.Constant == 1) {
        Result.Length =
            Parts[0].empty() && Parts[1].empty() ? Own.Extent : Frame.extent(Result.Offset, Last);
        continue;
      }
      Result.Length =
          Frame.compute("gangway_steps({0}, {1}, {2})", Result.Offset, Last, Result.Step);
      Result.Offset = Frame.compute("{2} < 0 ? {0} + ({1} - 1) * {2} : {0}", Result.Offset,
                                    Result.Length, Result.Step);
      Result.Step = Frame.compute("__builtin_llabs({0})", Result.Step);
    }
    return Error::success();
  }

  void add(const Word &Offset, const Word &Length, const Word &Stride,
           std::optional<Word> Extent = std::nullopt) {
    Item.Dimensions.push_back({Frame.input(Offset), Frame.input(Length), Frame.input(Stride),
                               Extent ? std::optional(Frame.input(*Extent)) : std::nullopt});
  }

  /// The runtime counts from the lowest address, and has the last dimension first.
  void addDimensions(const HostObject &Whole, ArrayRef<Range> Ranges) {
    for (const size_t Number : reverse(seq(Ranges.size()))) {
      const Range &Own = Ranges[Number];
      const HostObject::Dimension &Of = Whole.Dimensions[Number];
      Word Offset = Own.Offset, Stride = Of.Stride;
      if (Whole.MayBeStrided) {
        Offset = Frame.compute("{0} < 0 ? {1} - 1 - {2} - ({3} - 1) * {4} : {2}", Stride, Of.Extent,
                               Offset, Own.Length, Own.Step);
        Stride = Frame.compute("__builtin_llabs({0})", Stride);
      }
      const bool IsOpen = Whole.IsAssumedSize && Number + 1 == Ranges.size();
      if (Own.Step.Constant != 1)
        add(0, Own.Length, Frame.multiply(Stride, Own.Step));
      add(Offset, Own.Step.Constant == 1 ? Own.Length : Frame.compute("{0} > 0", Own.Length),
          Stride, IsOpen ? std::nullopt : std::optional(Of.Extent));
    }
    if (Whole.MayBeStrided)
      add(0, 1, Whole.ElementBytes);
  }

  StringRef Text, Rest;
  HostObjects &Host;
  HostFrame &Frame;
  ir::DataItem Item;
};

} // namespace

Expected<std::optional<ir::DataItem>> buildDataItem(const Expr &Designator, StringRef Text,
                                                    ir::DataAction Action, HostObjects &Host) {
  return ItemBuilder(Text, Host).build(Designator, Action);
}

} // namespace gangway::fortran
