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

# For interprocedural optimisation CMake has looked for gangway-llvm-ar, after the compiler's name.
# Clang's own tools serve, or else the system's, which load LLVM's plugin.
foreach(_gangway_language C CXX)
  foreach(_gangway_tool AR RANLIB)
    set(_gangway_variable CMAKE_${_gangway_language}_COMPILER_${_gangway_tool})
    if(NOT CMAKE_${_gangway_language}_ARCHIVE_CREATE_IPO OR ${_gangway_variable})
      continue()
    endif()
    string(TOLOWER llvm-${_gangway_tool} _gangway_name)
    execute_process(COMMAND "${CMAKE_${_gangway_language}_COMPILER}" -print-prog-name=${_gangway_name}
                    OUTPUT_VARIABLE ${_gangway_variable} OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT IS_ABSOLUTE "${${_gangway_variable}}")
      set(${_gangway_variable} "${CMAKE_${_gangway_tool}}")
    endif()
    foreach(_gangway_step CREATE APPEND FINISH)
      set(_gangway_rule CMAKE_${_gangway_language}_ARCHIVE_${_gangway_step}_IPO)
      string(REPLACE ${_gangway_variable}-NOTFOUND "${${_gangway_variable}}" ${_gangway_rule} "${${_gangway_rule}}")
    endforeach()
  endforeach()
endforeach()
