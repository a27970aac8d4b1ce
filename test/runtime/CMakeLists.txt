add_executable(gangway-runtime-tests
  DataTest.cpp
  DeviceTest.cpp
  Emulated.cpp
  ErrorTest.cpp
  Fixture.cpp
  ModelTest.cpp
  RegionTest.cpp
  ReportTest.cpp
  StressTest.cpp
  TransferTest.cpp)
target_link_libraries(gangway-runtime-tests PRIVATE gangway_emulator gangway GTest::gtest_main)
target_link_options(gangway-runtime-tests PRIVATE LINKER:-u,gangway_emulator_platform)

add_executable(gangway-heap-tests HeapTest.cpp)
target_compile_options(gangway-heap-tests PRIVATE -fno-builtin)
target_link_libraries(gangway-heap-tests PRIVATE
  gangway_heap gangway_emulator gangway GTest::gtest_main)
set(wrapped malloc calloc realloc free posix_memalign aligned_alloc)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(gangway-heap-tests PRIVATE LINKER:-u,gangway_emulator_platform ${wrapped})

add_subdirectory(driver)
