#include "Launcher/Launchers.h"
#include "IR/Printer.h"
#include "Launcher/PartText.h"
#include "llvm/Support/Format.h"

namespace gangway {
namespace {

/// `enter data` gives GANGWAY_ENTER_DATA.
std::string constantFor(ir::ConstructKind Kind) {
  std::string Name = "GANGWAY_" + ir::spelling(Kind).upper();
  llvm::replace(Name, ' ', '_');
  return Name;
}

const char *constantFor(ir::DataAction Action) {
  using enum ir::DataAction;
  switch (Action) {
  case Copy:
    return "GANGWAY_COPY";
  case Copyin:
    return "GANGWAY_COPYIN";
  case Copyout:
    return "GANGWAY_COPYOUT";
  case Create:
  case DeviceResident:
  case Link:
    return "GANGWAY_CREATE";
  case Present:
  case UseDevice:
    return "GANGWAY_PRESENT";
  case NoCreate:
    return "GANGWAY_NO_CREATE";
  case Deviceptr:
    return "GANGWAY_DEVICEPTR";
  case Attach:
    return "GANGWAY_ATTACH";
  case Detach:
    return "GANGWAY_DETACH";
  case Delete:
    return "GANGWAY_DELETE";
  case UpdateSelf:
    return "GANGWAY_UPDATE_SELF";
  case UpdateDevice:
    return "GANGWAY_UPDATE_DEVICE";
  }
  llvm_unreachable("every action is listed");
}

/// Whether the runtime must look up what an address points into.
bool lacksExtent(const ir::DataItem &Item) {
  using enum ir::DataAction;
  return !Item.Bytes && Item.Dimensions.empty() &&
         !llvm::is_contained({Attach, Detach, Deviceptr}, Item.Action);
}

std::vector<std::string> modifiersOf(const ir::Construct &Construct, const ir::DataItem &Item) {
  return namesOfSetFlags({{Item.Modifiers.Zero, "GANGWAY_ZERO"},
                          {Item.Modifiers.AlwaysIn, "GANGWAY_ALWAYS_IN"},
                          {Item.Modifiers.AlwaysOut, "GANGWAY_ALWAYS_OUT"},
                          {Item.Modifiers.Capture, "GANGWAY_CAPTURE"},
                          {Construct.Finalize, "GANGWAY_FINALIZE"},
                          {Construct.IfPresent, "GANGWAY_IF_PRESENT"},
                          {lacksExtent(Item), "GANGWAY_POINTER"}});
}

/// C++ allows no narrowing between braces, and neither language turns a word into a pointer.
std::string converted(llvm::StringRef Type, const std::string &Value) {
  if (Value == "0" || Value == "-1")
    return Value;
  const bool IsOneTerm = Value.find_first_of(" (*+-") == std::string::npos;
  return llvm::formatv(IsOneTerm ? "({0}){1}" : "({0})({1})", Type, Value);
}

void printTables(const ItemText &Item, size_t Number, llvm::raw_ostream &Out) {
  if (!Item.Bounds.empty()) {
    Out << "  const gangway_bound gangway_bounds_" << Number << "[] = {\n";
    for (const ItemText::Bound &Each : Item.Bounds)
      Out << "      {" << Each.Lower << ", " << Each.Length << ", "
          << converted("gangway_size", Each.Stride) << ", " << Each.Extent << ", "
          << Each.ThroughPointer << "},\n";
    Out << "  };\n";
  }
  if (!Item.Members.empty())
    Out << "  static const gangway_member gangway_members_" << Number << "[] = {\n      "
        << llvm::join(Item.Members, ",\n      ") << "};\n";
  if (!Item.Hops.empty())
    Out << "  const gangway_hop gangway_hops_" << Number << "[] = {\n      "
        << llvm::join(Item.Hops, ",\n      ") << "};\n";
  if (!Item.HasLayout)
    return;
  const auto List = [&](llvm::ArrayRef<std::string> Rows, llvm::StringRef Name) -> std::string {
    return Rows.empty() ? "0, 0" : llvm::formatv("{0}, {1}{2}", Rows.size(), Name, Number).str();
  };
  Out << llvm::formatv(
      "  {0}const gangway_layout gangway_layout_{1} = {{{2}, {3}, {4}, {5}, {6}};\n",
      Item.Containers == "0" && Item.Hops.empty() ? "static " : "", Number,
      List(Item.Members, "gangway_members_"), Item.UsedOffset, Item.UsedBytes, Item.Containers,
      List(Item.Hops, "gangway_hops_"));
}

void printItem(const ItemText &Item, size_t Number, llvm::raw_ostream &Out) {
  const auto Table = [&](bool IsEmpty, const char *Name) {
    return IsEmpty ? "0" : Name + std::to_string(Number);
  };
  Out << "      {" << quoteForC(Item.Name) << ", " << Item.Action << ", "
      << (Item.Modifiers.empty() ? "0" : llvm::join(Item.Modifiers, " | ")) << ",\n       "
      << converted("void *", Item.Base) << ", " << converted("void **", Item.Pointer) << ", "
      << converted("gangway_size", Item.Bytes) << ", "
      << Table(Item.Bounds.empty(), "gangway_bounds_") << ", "
      << Table(!Item.HasLayout, "&gangway_layout_") << ", " << converted("void *", Item.Device)
      << ", 0, 0, " << Item.Bounds.size() << ", " << Item.DescriptorBytes << ", " << Item.Family
      << ", " << Item.WriteUnit << "},\n";
}

} // namespace

std::string quoteForC(llvm::StringRef Text) {
  std::string Quoted = "\"";
  llvm::raw_string_ostream Out(Quoted);
  for (const char Letter : Text) {
    // Two question marks may start a trigraph.
    if (Letter == '"' || Letter == '\\' || (Letter == '?' && Quoted.back() == '?'))
      Out << '\\' << Letter;
    else if (llvm::isPrint(Letter))
      Out << Letter;
    else
      Out << llvm::format("\\%03o", static_cast<unsigned char>(Letter));
  }
  return Quoted + '"';
}

std::string inputWord(ir::Input Number) { return "gangway_in[" + std::to_string(Number) + "]"; }

std::vector<std::string> namesOfSetFlags(llvm::ArrayRef<std::pair<bool, const char *>> Flags) {
  std::vector<std::string> Names;
  for (const auto &[IsSet, Name] : Flags)
    if (IsSet)
      Names.emplace_back(Name);
  return Names;
}

std::string flagsText(llvm::ArrayRef<std::pair<bool, const char *>> Flags) {
  const std::vector<std::string> Names = namesOfSetFlags(Flags);
  return Names.empty() ? "0" : llvm::join(Names, " | ");
}

ItemText describeItem(const ir::Construct &Construct, const ir::DataItem &Item, size_t Number,
                      llvm::raw_ostream &Out) {
  ItemText Text{Item.Text, constantFor(Item.Action), modifiersOf(Construct, Item),
                inputWord(Item.Base)};
  if (Item.Form == ir::DataItem::BaseForm::PointerAddress) {
    Text.Pointer = Text.Base;
    Text.Base = "*(void **)" + Text.Base;
  }
  if (Item.Descriptor) {
    Text.Pointer = inputWord(*Item.Descriptor);
    Text.DescriptorBytes = Item.DescriptorBytes;
  }
  if (Item.Bytes)
    Text.Bytes = inputWord(*Item.Bytes);
  for (const ir::Dimension &Each : Item.Dimensions)
    Text.Bounds.push_back({inputWord(Each.Lower), inputWord(Each.Length), inputWord(Each.Stride),
                           Each.Extent ? inputWord(*Each.Extent) : "-1", Each.ThroughPointer});
  for (const ir::Hop &Each : Item.Hops)
    Text.Hops.push_back(llvm::formatv("{{{0}, {1}, {2}, (gangway_size){3}}", quoteForC(Each.Name),
                                      inputWord(Each.Slot), inputWord(Each.Record),
                                      inputWord(Each.Bytes)));
  Text.HasLayout = !Item.Hops.empty();
  if (Text.HasLayout)
    Text.Modifiers.emplace_back("GANGWAY_HOPS");
  if (Item.Elements)
    printContainers(Item, Number, Text, Out);
  return Text;
}

std::string printQueues(const ir::QueueClauses &Queues,
                        llvm::function_ref<std::string(ir::Input)> Word, llvm::raw_ostream &Out) {
  if (!Queues.Async && !Queues.Wait)
    return "0";
  std::string Waits = Queues.Wait ? "GANGWAY_WAIT_ALL, 0" : "0, 0";
  if (!Queues.WaitQueues.empty()) {
    Out << "  const gangway_word gangway_waits[] = {"
        << llvm::join(llvm::map_range(Queues.WaitQueues, Word), ", ") << "};\n";
    Waits = std::to_string(Queues.WaitQueues.size()) + ", gangway_waits";
  }
  const char *NoQueue = Queues.Async ? "GANGWAY_ASYNC_NOVAL" : "GANGWAY_ASYNC_SYNC";
  Out << "  const gangway_queues gangway_order = {"
      << (Queues.Queue ? Word(*Queues.Queue) : NoQueue) << ", " << Waits << ", "
      << (Queues.WaitDevice ? "1, " + Word(*Queues.WaitDevice) : "0, 0") << "};\n";
  return "&gangway_order";
}

std::string printSite(const ir::Construct &Construct, llvm::raw_ostream &Out,
                      llvm::StringRef Pointers) {
  Out << "  static gangway_site gangway_here = {\n      &gangway_this_module, "
      << quoteForC(Construct.Loc.File) << ", " << quoteForC(Construct.Function) << ", "
      << Construct.Loc.Line << ", " << constantFor(Construct.Kind) << ", " << Pointers << ", 0};\n";
  return printQueues(Construct.Queues, inputWord, Out);
}

std::string printDirectiveArguments(llvm::ArrayRef<ItemText> Items, llvm::StringRef Queues,
                                    llvm::raw_ostream &Out) {
  for (const auto &[Number, Item] : llvm::enumerate(Items))
    printTables(Item, Number, Out);
  if (!Items.empty()) {
    Out << "  gangway_item gangway_items[] = {\n";
    for (const auto &[Number, Item] : llvm::enumerate(Items))
      printItem(Item, Number, Out);
    Out << "  };\n";
  }

  return llvm::formatv("&gangway_here, {0}, {1}, {2}", Items.empty() ? "0" : "gangway_items",
                       Items.size(), Queues);
}

} // namespace gangway
