// Runs Clang over the source file of one translation.
#pragma once

#include <memory>
#include <string>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace gangway {

/// Returns false after printing errors.
bool runAction(const clang::CompilerInvocation &Invocation, clang::FrontendAction &Action);

/// The same command, but silent, on the file's preprocessed text with the macros in its directives
/// expanded. Null after printing errors.
std::shared_ptr<clang::CompilerInvocation> preprocess(const clang::CompilerInvocation &Original);

/// The ir::Module::Id of the file that Compiler has read. It comes from the file's name as given,
/// the macros and all the text, and so not from the folder in which the build happens to run.
std::string identify(clang::CompilerInstance &Compiler);

} // namespace gangway
