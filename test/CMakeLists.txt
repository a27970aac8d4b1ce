find_program(GANGWAY_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_package(GTest QUIET)
if(NOT GANGWAY_LIT OR NOT GTest_FOUND)
  message(STATUS "lit or GoogleTest is missing, so there is no check target")
  return()
endif()

find_path(GANGWAY_EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit.site.cfg.py.in ${PROJECT_BINARY_DIR}/unit/lit.site.cfg.py @ONLY)

add_subdirectory(Emulator)
add_subdirectory(fuzz)
add_subdirectory(runtime)

# A custom target cannot depend on `all`, so it asks for it.
add_custom_target(check
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}
  COMMAND ${GANGWAY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR}/unit
  USES_TERMINAL)
