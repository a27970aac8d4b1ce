// Runs Clang over the source file of one translation.
#pragma once

#include <memory>
#include <string>

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace gangway {

/// Returns false after printing errors.
bool runAction(const clang::CompilerInvocation &Invocation, clang::FrontendAction &Action);

/// The same command, but silent, on the file's preprocessed text with the macros in its directives
/// expanded. Null after printing errors.
std::shared_ptr<clang::CompilerInvocation> preprocess(const clang::CompilerInvocation &Original);

/// The file's ir::Module::Id.
std::string identify(const clang::CompilerInvocation &Invocation);

} // namespace gangway
