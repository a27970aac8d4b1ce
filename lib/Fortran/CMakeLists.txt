# Only this library sees Flang's headers, which fail as C++20 and take a minute to precompile.
add_library(GangwayFlang STATIC
  Flang/Expressions.cpp Flang/Parse.cpp Flang/Statements.cpp Flang/Symbols.cpp)
set_target_properties(GangwayFlang PROPERTIES CXX_STANDARD 17)
target_include_directories(GangwayFlang PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(GangwayFlang SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${GANGWAY_FLANG_INCLUDE})
target_compile_definitions(GangwayFlang PRIVATE FLANG_LITTLE_ENDIAN=1)
target_compile_options(GangwayFlang PRIVATE -fno-exceptions -O0)
target_precompile_headers(GangwayFlang PRIVATE Flang/Headers.h)
target_link_libraries(GangwayFlang PUBLIC FlangLibraries)

find_package(ZLIB REQUIRED)
gangway_stage(Fortran CLANG
  SOURCES
    Spelling.cpp
    Translate.cpp
    Walk.cpp
    Host/Clauses.cpp
    Host/HostCode.cpp
    Host/LastingLocals.cpp
    Host/Liveness.cpp
    Host/Regions.cpp
    Host/Sites.cpp
    Host/Surroundings.cpp
    Inputs/DataItems.cpp
    Inputs/HostFrame.cpp
    Inputs/HostObjects.cpp
    Inputs/Layouts.cpp
    Lower/ArrayIntrinsics.cpp
    Lower/Assignments.cpp
    Lower/Atomics.cpp
    Lower/BitIntrinsics.cpp
    Lower/Calls.cpp
    Lower/Captures.cpp
    Lower/Directives.cpp
    Lower/Entity.cpp
    Lower/Intrinsics.cpp
    Lower/Loops.cpp
    Lower/Module.cpp
    Lower/Operations.cpp
    Lower/Overlap.cpp
    Lower/RealIntrinsics.cpp
    Lower/Statements.cpp
    Lower/Variables.cpp
    Modules/Declarations.cpp
    Modules/EntityTable.cpp
    Modules/Expressions.cpp
    Modules/ImportedModules.cpp
    Modules/IntrinsicModules.cpp
    Modules/Literals.cpp
    Modules/ModuleFile.cpp
    Modules/SExpression.cpp
    Source/Constructs.cpp
    Source/Contiguous.cpp
    Source/Declarative.cpp
    Source/DirectiveParser.cpp
    Source/Directives.cpp
    Source/Locator.cpp
    Source/Program.cpp
    Source/SourceText.cpp
    Text/Brackets.cpp
    Text/Entries.cpp
    Text/HostText.cpp
    Text/Multicore.cpp
    Text/Neighbours.cpp
    Text/Stretches.cpp
  USES Flang Directive Pipeline Toolchain
  LIBRARIES ZLIB::ZLIB)
target_include_directories(GangwayFortran PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
