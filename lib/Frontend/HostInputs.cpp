#include "Frontend/HostInputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway {

ir::Input HostInputs::add(llvm::StringRef Text) {
  if (const auto Known = llvm::find(Texts, Text); Known != Texts.end())
    return Known - Texts.begin();
  Texts.push_back(Text.str());
  return Site.InputCount++;
}

std::string operandText(llvm::StringRef Text) {
  const bool IsPath = llvm::all_of(Text, [](char Letter) {
    return llvm::isAlnum(Letter) || llvm::StringRef("_.[]").contains(Letter);
  });
  return IsPath ? Text.str() : ("(" + Text + ")").str();
}

std::string addressText(llvm::StringRef Object, bool IsCxx) {
  return IsCxx ? ("__builtin_addressof(" + Object + ")").str() : "&" + operandText(Object);
}

} // namespace gangway
