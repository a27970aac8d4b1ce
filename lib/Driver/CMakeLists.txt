gangway_stage(Driver CLANG
  SOURCES
    Build.cpp
    ClangDriver.cpp
    CMakeIdentity.cpp
    CompilerCommand.cpp
    InfoCommand.cpp
    Installation.cpp
    Messages.cpp
    TranslateCommand.cpp
    Compile/ArrayPointers.cpp
    Compile/CompileJob.cpp
    Compile/DeviceJob.cpp
    Compile/LauncherPasses.cpp
    Compile/NvcDialect.cpp
    Compile/NvcPragmas.cpp
    Compile/Overflows.cpp
    Compile/PendingDeviceCode.cpp
    Compile/Prescan.cpp
    Compile/RestrictKeyword.cpp
    Compile/Translate.cpp
    Compile/TranslateSource.cpp
    Link/LinkFlags.cpp
    Link/LinkInputs.cpp
    Link/LinkJob.cpp
    Link/SharedLibraries.cpp
    Options/NvcFlags.cpp
    Options/Options.cpp
    Options/SubOptions.cpp
  USES Directive Frontend Pipeline Rewrite Report Toolchain)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  GANGWAY_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}" GANGWAY_VERSION="${PROJECT_VERSION}")
target_include_directories(GangwayDriver PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
