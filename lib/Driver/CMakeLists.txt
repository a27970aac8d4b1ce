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
    Compile/CompileJob.cpp
    Compile/DeviceJob.cpp
    Compile/Overflows.cpp
    Compile/PendingDeviceCode.cpp
    Compile/Prescan.cpp
    Compile/Translate.cpp
    Compile/TranslateSource.cpp
    Link/LinkFlags.cpp
    Link/LinkInputs.cpp
    Link/LinkJob.cpp
    Options/NvcFlags.cpp
    Options/Options.cpp
    Options/SubOptions.cpp
  USES Directive Frontend Pipeline Rewrite Report Toolchain)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  GANGWAY_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}" GANGWAY_VERSION="${PROJECT_VERSION}")
target_include_directories(GangwayDriver PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
