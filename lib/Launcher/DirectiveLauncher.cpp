#include "Launcher/DirectiveLauncher.h"
#include "Launcher/Launchers.h"

namespace gangway {
namespace {

using enum ir::ConstructKind;

std::vector<ItemText> describeItems(const ir::Construct &Construct, llvm::raw_ostream &Out) {
  std::vector<ItemText> Items;
  for (const ir::DataItem &Item : Construct.Data) {
    const ItemText Text = Items.emplace_back(describeItem(Construct, Item, Items.size(), Out));
    // Programs write `delete(p)` both for what p points to and for p itself. Deleting what is not
    // there does nothing.
    if (Item.Action == ir::DataAction::Delete && Item.Dimensions.empty() &&
        Item.Form == ir::DataItem::BaseForm::PointerAddress &&
        Item.Part == ir::DataItem::RootPart::Pointee) {
      ItemText &Pointer = Items.emplace_back(Text);
      llvm::erase(Pointer.Modifiers, "GANGWAY_POINTER");
      Pointer.Base = std::exchange(Pointer.Pointer, "0");
      Pointer.Bytes = "sizeof(void *)";
    }
  }
  return Items;
}

void printControl(const ir::Construct &Construct, llvm::raw_ostream &Out) {
  const auto Address = [](std::optional<ir::Input> Value) {
    return Value ? "&" + inputWord(*Value) : "0";
  };
  const auto Call = [&](const std::string &DeviceType) {
    Out << "  gangway_control(&gangway_here, " << DeviceType << ", "
        << Address(Construct.DeviceNumber) << ", " << Address(Construct.DefaultAsync) << ");\n";
  };
  if (Construct.DeviceTypes.empty())
    Call("0");
  for (const std::string &Name : Construct.DeviceTypes)
    Call(quoteForC(Name));
}

void printUses(const ir::Construct &Construct, llvm::raw_ostream &Out) {
  for (const auto [Number, Item] : llvm::enumerate(Construct.Data)) {
    Out << "  gangway_device[" << Number << "] = ";
    if (Item.Container)
      Out << llvm::formatv("gangway_use_container(&gangway_here, &gangway_items[{0}],\n"
                           "      (void *){1}, {2}, &gangway_device[{3}]);\n",
                           Number, inputWord(Item.Base), Item.Container->Size,
                           deviceTableWords(Construct, Number));
    else
      Out << llvm::formatv("gangway_use_device(&gangway_here, &gangway_items[{0}]);\n", Number);
  }
}

void printBody(const ir::Construct &Construct, llvm::raw_ostream &Out) {
  const std::string Queues = printSite(Construct, Out);
  const std::string Arguments = printDirectiveArguments(describeItems(Construct, Out), Queues, Out);
  switch (Construct.Kind) {
  case Data:
  case Declare:
    Out << "  return gangway_data_begin(" << Arguments << ");\n";
    return;
  case HostData:
    return printUses(Construct, Out);
  case Init:
  case Shutdown:
  case Set:
    return printControl(Construct, Out);
  default:
    Out << "  gangway_execute(" << Arguments << ");\n";
  }
}

} // namespace

size_t deviceTableWords(const ir::Construct &HostData, size_t Count) {
  size_t Words = HostData.Data.size();
  for (const ir::DataItem &Item : llvm::ArrayRef(HostData.Data).take_front(Count))
    if (Item.Container)
      Words += llvm::divideCeil(Item.Container->Size, sizeof(void *));
  return Words;
}

std::string declareLauncher(ir::ConstructKind Kind, llvm::StringRef Name) {
  const char *Result = "void ";
  if (Kind == Parallel || Kind == Serial || Kind == Kernels)
    Result = "int ";
  else if (Kind == Data || Kind == Declare)
    Result = "void *";
  return llvm::formatv("static {0}{1}(const gangway_word *gangway_in{2})", Result, Name,
                       Kind == HostData ? ", void **gangway_device" : "");
}

void printDirectiveLauncher(const ir::Construct &Construct, llvm::raw_ostream &Out) {
  std::string Body;
  llvm::raw_string_ostream BodyOut(Body);
  printBody(Construct, BodyOut);
  const bool UsesInputs = llvm::StringRef(Body).contains("gangway_in[");
  Out << declareLauncher(Construct.Kind, Construct.Launcher) << " {\n"
      << (UsesInputs ? "" : "  (void)gangway_in;\n") << Body << "}\n";
}

} // namespace gangway
