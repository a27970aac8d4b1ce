// Clang's types as IR types, with the host's layout.
#pragma once

#include "IR/Module.h"
#include "clang/AST/ASTContext.h"

namespace gangway::lowering {

class TypeLowering {
public:
  TypeLowering(clang::ASTContext &Context, ir::Module &M) : Context(Context), M(M) {}

  /// The type of an object in memory. It never fails: a type that the device cannot compute with
  /// becomes a record of the right size, so that it may still be a member. A variable-length array
  /// gives its flat element: `double[3]` for `double[n][m][3]`.
  const ir::Type *stored(clang::QualType Ty);
  const ir::Type *value(clang::QualType Ty) { return M.valueType(stored(Ty)); }
  const ir::Type *parameter(clang::QualType Ty);
  const ir::Type *result(clang::QualType Ty);
  const ir::Type *record(const clang::RecordDecl &Record);

  /// The number of the field of Record that stands for Member at BitOffset. A member that takes no
  /// room, or shares it, has none.
  std::optional<unsigned> findField(const ir::Type &Record, const clang::FieldDecl &Member,
                                    uint64_t BitOffset) const;
  /// Whether a class derived from Ty may keep its own members in the last bytes of Ty.
  bool hasReusableTail(clang::QualType Ty) const;

private:
  const ir::Type *lower(const clang::Type &Ty);
  const ir::Type *builtin(const clang::BuiltinType &Ty);
  const ir::Type *function(const clang::FunctionType &Ty);
  const ir::Type *opaque(const clang::Type &Ty);

  using Members = std::vector<std::pair<ir::Field, const clang::FieldDecl *>>;
  void collectMembers(const clang::RecordDecl &Record, uint64_t BitOffset, Members &Found);

  clang::ASTContext &Context;
  ir::Module &M;
  llvm::DenseMap<const clang::Type *, const ir::Type *> Types;
  llvm::DenseMap<const clang::Decl *, const ir::Type *> Records;
  llvm::DenseMap<std::tuple<const ir::Type *, const clang::FieldDecl *, uint64_t>, unsigned> Fields;
};

/// Whether values of Ty travel through a pointer, because copying their bytes is not enough.
bool isIndirect(clang::QualType Ty);
bool isEmptyClass(clang::QualType Ty);
/// Whether Ty is an array whose size is known only at run time.
bool isVariableLength(clang::QualType Ty);
/// Real or complex.
bool isLongDouble(clang::QualType Ty);
/// Whether the device has no arithmetic for Ty: a SIMD vector, `__float128`.
bool isHostOnly(clang::QualType Ty);
/// Whether Ty, or an element, base or member of it at any depth, is a pointer to a data member.
bool holdsMemberPointer(clang::QualType Ty);
/// The same for an object with a pointer to a table of virtual functions.
bool holdsVirtualTable(clang::QualType Ty);
/// Whether nothing in an object of this type can change.
bool isImmutable(clang::QualType Ty, const clang::ASTContext &Context);
/// Whether the variable is a second name for some object: a reference, or one with GCC's `alias`.
bool namesOtherObject(const clang::ValueDecl &Var);

/// What the declaration of Var, or a typedef, asks for beyond the alignment of Lowered; or else 0.
uint64_t statedAlignment(const clang::ValueDecl &Var, const ir::Type &Lowered);

} // namespace gangway::lowering
