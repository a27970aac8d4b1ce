include_directories(${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/runtime/include)

add_executable(run-kernel Inputs/RunKernel.cpp)
set_target_properties(run-kernel PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(run-kernel PRIVATE
  CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++"
  INCLUDE_FOLDER="${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(run-kernel PRIVATE GangwayToolchain gangway_emulator)

add_executable(emulator-tests ../runtime/EmulatedDeviceTest.cpp)
target_link_libraries(emulator-tests PRIVATE gangway_emulator GTest::gtest_main)
