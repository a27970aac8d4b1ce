# Compiled programs find it too, with this folder in LD_LIBRARY_PATH.
add_library(gangway_mock_driver SHARED MockDriver.cpp)
set_target_properties(gangway_mock_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_include_directories(gangway_mock_driver SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})
target_link_libraries(gangway_mock_driver PRIVATE pthread)

add_executable(gangway-driver-tests
  BatchTest.cpp
  BesideCudaTest.cpp
  StagingThreadTest.cpp
  FailureTest.cpp
  GraphTest.cpp
  Mocked.cpp
  ../Fixture.cpp)
target_include_directories(gangway-driver-tests SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})
target_link_libraries(gangway-driver-tests PRIVATE gangway gangway_mock_driver GTest::gtest_main)

# Some kernels lay out memory in a way that the sanitizer cannot run with.
include(CheckSourceRuns)
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
check_source_runs(CXX "int main() {}" GANGWAY_HAVE_TSAN)
if(NOT GANGWAY_HAVE_TSAN)
  message(STATUS "ThreadSanitizer does not run here, so the runtime's race tests are left out")
  return()
endif()

# The runtime is compiled again, so that the sanitizer sees inside it.
set(runtime ${PROJECT_SOURCE_DIR}/runtime)
get_target_property(runtime_sources gangway_objects SOURCES)
list(TRANSFORM runtime_sources PREPEND ${runtime}/)
add_executable(gangway-race-tests Mocked.cpp ../Fixture.cpp ../StressTest.cpp ${runtime_sources})
target_compile_definitions(gangway-race-tests PRIVATE
  $<TARGET_PROPERTY:gangway_objects,COMPILE_DEFINITIONS>)
target_compile_options(gangway-race-tests PRIVATE -fsanitize=thread)
target_include_directories(gangway-race-tests PRIVATE ${runtime} ${runtime}/include)
target_include_directories(gangway-race-tests SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})
target_precompile_headers(gangway-race-tests PRIVATE
  <algorithm> <chrono> <deque> <functional> <gtest/gtest.h> <memory_resource> <mutex> <random>)
target_link_options(gangway-race-tests PRIVATE -fsanitize=thread)
target_link_libraries(gangway-race-tests PRIVATE
  gangway_mock_driver GTest::gtest_main ${CMAKE_DL_LIBS})
# Tools should see each source once, as the runtime's own.
set_target_properties(gangway-race-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
