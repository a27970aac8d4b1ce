# Finds Flang's parser and semantics, which gangway-fc reads Fortran with. Its own package file needs
# MLIR's, so the libraries are looked for one by one.
find_path(GANGWAY_FLANG_INCLUDE flang/Semantics/semantics.h HINTS ${LLVM_INCLUDE_DIRS})
find_path(GANGWAY_FLANG_MODULES __fortran_builtins.mod HINTS ${LLVM_INCLUDE_DIRS} PATH_SUFFIXES flang)
if(NOT GANGWAY_FLANG_INCLUDE OR NOT GANGWAY_FLANG_MODULES)
  message(FATAL_ERROR "Flang 22's headers were not found. Install libflang-22-dev or conda-forge's "
                      "flang, or leave Fortran out with -DGANGWAY_FORTRAN=OFF.")
endif()

add_library(FlangLibraries INTERFACE)
foreach(name Semantics Evaluate Parser Support Decimal)
  find_library(GANGWAY_FLANG_${name} Fortran${name} HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
  target_link_libraries(FlangLibraries INTERFACE ${GANGWAY_FLANG_${name}})
endforeach()
include(CheckLibraryExists)
check_library_exists(quadmath sqrtq "" GANGWAY_HAVE_QUADMATH)
target_link_libraries(FlangLibraries INTERFACE LLVM $<$<BOOL:${GANGWAY_HAVE_QUADMATH}>:quadmath>)
target_link_options(FlangLibraries INTERFACE -Wl,--gc-sections)

# Flang reads these for the intrinsic modules, so an install has its own copy.
file(GLOB modules ${GANGWAY_FLANG_MODULES}/__fortran_*.mod ${GANGWAY_FLANG_MODULES}/i*.mod)
file(COPY ${modules} DESTINATION ${PROJECT_BINARY_DIR}/lib/gangway/flang)
