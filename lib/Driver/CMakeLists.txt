gangway_stage(Driver CLANG
  SOURCES
    Build.cpp
    ClangDriver.cpp
    CMakeIdentity.cpp
    CompileJob.cpp
    CompilerCommand.cpp
    DeviceJob.cpp
    InfoCommand.cpp
    Installation.cpp
    LinkFlags.cpp
    LinkInputs.cpp
    LinkJob.cpp
    Messages.cpp
    NvcFlags.cpp
    Options.cpp
    Overflows.cpp
    PendingDeviceCode.cpp
    Prescan.cpp
    SubOptions.cpp
    Translate.cpp
    TranslateCommand.cpp
    TranslateSource.cpp
  USES Directive Frontend Pipeline Rewrite Report Toolchain)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  GANGWAY_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}" GANGWAY_VERSION="${PROJECT_VERSION}")
