# What CMake must know of gangway-cc and gangway-c++ beyond what it knows of Clang. CMake loads this,
# as Compiler-C.cmake and Compiler-CXX.cmake, because the compiler names it when it is identified.

# The entries that FindOpenACC looks up for a compiler.
set(ACC_FLAG_Clang -acc)
set(ACC_TARGET_FLAG_Clang -ta)
set(ACC_VERBOSE_FLAG_Clang -Minfo=accel)

# CMake would give each command to clang-scan-deps, which refuses nvc's flags.
if(NOT DEFINED CMAKE_CXX_SCAN_FOR_MODULES)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()
