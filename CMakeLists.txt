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
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/Stages.cmake)

foreach(folder lib tools runtime test)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
