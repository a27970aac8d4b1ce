// Tells each instantiation of a template which launcher is its own, when Clang compiles the host
// text. That text says `int NAME = -1;`, and the number is put into each instantiation's AST.
#pragma once

#include "llvm/ADT/StringMap.h"
#include <memory>

namespace clang {
class ASTConsumer;
class ASTContext;
class Decl;
class TemplateArgument;
} // namespace clang

namespace gangway {

constexpr llvm::StringLiteral InstanceVariablePrefix = "gangway_instance_of_";

struct InstanceTable {
  /// By the variable's name, and then by the structural key of its function.
  llvm::StringMap<llvm::StringMap<unsigned>> Numbers;
};

/// Text that identifies an entity both in the source and in the host text. Mangled names do not:
/// those of lambdas depend on the order in which they are asked for.
std::string structuralKey(const clang::Decl &Entity);
std::string structuralKey(const clang::TemplateArgument &Argument,
                          const clang::ASTContext &Context);

std::unique_ptr<clang::ASTConsumer> createInstanceResolver(const InstanceTable &Instances);

} // namespace gangway
