cmake_minimum_required(VERSION 3.25)

# Clang builds this project many times faster than GCC, so it is the default where it is installed.
find_program(GANGWAY_CLANG clang-22)
find_program(GANGWAY_CLANGXX clang++-22)
if(GANGWAY_CLANGXX AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER ${GANGWAY_CLANG})
  set(CMAKE_CXX_COMPILER ${GANGWAY_CLANGXX})
endif()

project(Gangway VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # Clang's libraries are not on the loader's path.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

option(GANGWAY_WERROR "Treat compiler warnings as errors" OFF)
if(GANGWAY_WERROR)
  add_compile_options(-Werror)
endif()

# By default the compiler is built with -O1 and the runtime with -O2. More gains little, and slows
# the build.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Quick CACHE STRING "Quick (assertions, no debug information), Debug or Release" FORCE)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld GANGWAY_HAVE_LLD)
if(GANGWAY_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()

include(cmake/Cuda.cmake)
include(cmake/Stages.cmake)

option(GANGWAY_FORTRAN "Build gangway-fc, which needs Flang's libraries" ON)
if(GANGWAY_FORTRAN)
  include(cmake/Flang.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(runtime)
add_subdirectory(test)
include(cmake/Install.cmake)
