# libFuzzer targets, which `./dev fuzz` builds and runs. Each compiles the parser that it tests
# again, with sanitizers, and takes the rest from the ordinary libraries.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# gangway_fuzzer(NAME TARGET_SOURCE PARSER_SOURCE...)
function(gangway_fuzzer name source)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source} ${ARGN})
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz-${name} PRIVATE -O1 -gline-tables-only ${sanitize})
  target_link_options(fuzz-${name} PRIVATE ${sanitize})
  # The words that a parser knows are the strings in its sources.
  list(JOIN ARGN "\n" sources)
  file(GENERATE OUTPUT ${name}.sources CONTENT "${sources}\n")
endfunction()

gangway_fuzzer(directives Directives.cpp
  lib/Directive/Grammar.cpp
  lib/Directive/LoopPragmas.cpp
  lib/Directive/MarkerTokens.cpp
  lib/Directive/Parse.cpp
  lib/Directive/PragmaHandler.cpp
  lib/Directive/Print.cpp
  lib/Directive/Validate.cpp)
target_link_libraries(fuzz-directives PRIVATE GangwayDirective)

gangway_fuzzer(options Options.cpp
  lib/Driver/Options/NvcFlags.cpp
  lib/Driver/Options/Options.cpp
  lib/Driver/Options/SubOptions.cpp)
target_link_libraries(fuzz-options PRIVATE GangwayDriver)

# The stages take these headers for granted, and the precompiled form does not suit sanitizers.
foreach(target fuzz-directives fuzz-options)
  target_compile_options(${target} PRIVATE -include ${PROJECT_SOURCE_DIR}/cmake/NeutralHeader.h)
endforeach()

gangway_fuzzer(environment Environment.cpp
  runtime/core/Settings.cpp
  runtime/emulator/Settings.cpp)
target_include_directories(fuzz-environment PRIVATE
  ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/runtime/include)
