// The C or C++ text behind the inputs of a directive. The IR and the launchers know an input only
// by its number, so `copy(a[0:n])` is
//
//   in the IR:  base 0, lower 1, length 2, stride 3
//   here:       "&a", "0", "n", "sizeof(a[0])"
//
// and Rewrite prints these texts where the directive stood.
#pragma once

#include "IR/Construct.h"
#include <map>

namespace gangway {

/// The inputs of one Site, which all the instantiations of a template share.
class HostInputs {
public:
  explicit HostInputs(ir::Site &Owner) : Site(Owner) {}

  /// Returns the input whose value is Text, an integer or an address. Equal texts share an input.
  ir::Input add(llvm::StringRef Text);
  llvm::StringRef text(ir::Input Number) const { return Texts[Number]; }

  ir::Site &Site;

private:
  std::vector<std::string> Texts;
};

/// For each Global that lives on the host, an lvalue that names it at the end of the file.
using GlobalNames = std::map<const ir::Variable *, std::string>;

/// Returns Text, in parentheses unless it is a name, a number or a path such as `s.a[2]`.
std::string operandText(llvm::StringRef Text);

/// Returns the address of Object, in a way that a C++ class cannot overload.
std::string addressText(llvm::StringRef Object, bool IsCxx);

} // namespace gangway
