// Where a variable lies on the host, and what its bounds are, when a directive is reached.
//
// The Fortran text only describes whole variables. For `p(b)%t` it passes those of `p` and the
// value of `b`, and the C function finds the element and reads the component's descriptor. A
// subscript that is out of bounds, or a pointer that is null, then gives a null address and no
// fault, since a region may name a component in a branch that it never takes.
#pragma once

#include "Fortran/Inputs/HostFrame.h"
#include "Fortran/Inputs/Layouts.h"

namespace gangway::fortran {

struct HostObject {
  struct Dimension {
    Word Lower, Extent;
    Word Stride; ///< In bytes.
  };

  Type Ty;
  Word Address; ///< Of its first element; 0 if it is absent or has no storage.
  Word ElementBytes;
  std::vector<Dimension> Dimensions;
  Word IsPresent = 1;
  std::optional<Word> Exists; ///< Whether it has storage, if Address does not say.
  /// The address and the size of the descriptor through which it may be attached.
  std::optional<Word> Descriptor;
  unsigned DescriptorBytes = 0;
  bool MayBeNull = false;
  bool MayBeStrided = false;
  bool IsAssumedSize = false; ///< The last Extent means nothing.
};

/// The elements of a HostObject from the lowest address to the highest.
struct Hull {
  Word Start, Bytes;
};

/// Old programs declare `a(1)` for `a(*)`.
bool isAssumedSize(const Symbol &Var);

class HostObjects {
public:
  /// DescriptorOf gives the address of a variable's own descriptor, in C; or nothing.
  using DescriptorFinder = std::function<std::string(const Symbol &)>;

  HostObjects(Layouts &Types, const Location &Directive, DescriptorFinder Finder)
      : Layout(Types), Where(Directive), DescriptorOf(std::move(Finder)) {}

  /// Name is what the variable is called where the directive stands.
  HostObject variable(const Symbol &Var, const std::string &Name);
  /// Parent is a scalar.
  HostObject component(const HostObject &Parent, const Symbol &Component);
  HostObject element(const HostObject &Array, llvm::ArrayRef<Word> Subscripts);
  Hull hullOf(const HostObject &Array);
  /// Stops the program if Array has gaps, which What cannot have.
  void requireAdjacent(const HostObject &Array, llvm::StringRef Name, llvm::StringRef What);

  HostFrame Frame;
  /// Inside `host_data`, these names are those of pointers to the device's copies.
  std::set<const Symbol *> DeviceNames;

private:
  void addBounds(const Symbol &Var, const std::string &Name, const std::string &Guard,
                 HostObject &Own);
  void measureStrides(const std::string &Name, const std::string &Guard, HostObject &Own);
  void makeContiguous(HostObject &Own);
  void readDescriptor(const Symbol &Component, HostObject &Own);

  struct SharedBounds {
    const Scope *Owner;
    Bounds Declared;
    Word Lower, Upper;
  };

  Layouts &Layout;
  Location Where;
  DescriptorFinder DescriptorOf;
  std::map<const Symbol *, HostObject> Variables;
  /// Arrays that are declared with the same bounds share them, and kernels then share subscripts.
  std::vector<SharedBounds> Shared;
  std::vector<Word> Uppers; ///< Of the variable that is being described.
};

} // namespace gangway::fortran
