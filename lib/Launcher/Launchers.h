// The generated end of the host file: plain C, valid as C++ too, that calls the runtime.
//
// Each Construct has a launcher, which takes its Site's inputs as `const gangway_word *gangway_in`.
// The text follows the user's, so every name in it starts with `gangway_`.
#pragma once

#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// A C string literal.
std::string quoteForC(llvm::StringRef Text);

/// `gangway_in[3]`
std::string inputWord(ir::Input Number);

std::vector<std::string> namesOfSetFlags(llvm::ArrayRef<std::pair<bool, const char *>> Flags);
/// `A | B` for the flags that are set, or `0` if none is.
std::string flagsText(llvm::ArrayRef<std::pair<bool, const char *>> Flags);

/// A gangway_item, field by field, as C expressions.
struct ItemText {
  struct Bound {
    std::string Lower, Length, Stride, Extent = "-1";
    bool ThroughPointer = false;
  };

  std::string Name;
  std::string Action;
  std::vector<std::string> Modifiers;
  std::string Base, Pointer = "0", Bytes = "0", Device = "0";
  std::vector<Bound> Bounds;
  std::vector<std::string> Members; ///< Each is a gangway_member.
  uint64_t UsedOffset = 0, UsedBytes = 0;
  std::vector<std::string> Hops; ///< Each is a gangway_hop.
  std::string Containers = "0";
  bool HasLayout = false;
  unsigned DescriptorBytes = 0, Family = 0, WriteUnit = 0;
};

/// Prints any declarations that the item needs. Number is its position among the launcher's.
ItemText describeItem(const ir::Construct &Construct, const ir::DataItem &Item, size_t Number,
                      llvm::raw_ostream &Out);

/// Prints what Queues need, with Word for each input, and returns the argument that stands for
/// them.
std::string printQueues(const ir::QueueClauses &Queues,
                        llvm::function_ref<std::string(ir::Input)> Word, llvm::raw_ostream &Out);

/// Prints declarations of `gangway_here`, the site, and of what the construct's queue clauses need.
/// Returns the argument that stands for those clauses. Pointers is the site's field of that name.
std::string printSite(const ir::Construct &Construct, llvm::raw_ostream &Out,
                      llvm::StringRef Pointers = "0");

/// Prints the table of Items, and returns the arguments `&gangway_here, gangway_items, COUNT,
/// QUEUES`.
std::string printDirectiveArguments(llvm::ArrayRef<ItemText> Items, llvm::StringRef Queues,
                                    llvm::raw_ostream &Out);

} // namespace gangway
