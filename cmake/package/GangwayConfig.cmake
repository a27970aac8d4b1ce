# find_package(Gangway), for a project whose compiler is not Gangway:
#
#   add_library(solver STATIC solver.c)
#   gangway_translate(solver FLAGS -gpu=cc90 -Minfo=accel)
#
# docs/build-systems.md describes it.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(Gangway_FOUND FALSE)
  set(Gangway_NOT_FOUND_MESSAGE "Gangway needs CMake 3.21 or later")
  return()
endif()
cmake_policy(VERSION 3.21)

file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" Gangway_PREFIX)
get_filename_component(Gangway_PREFIX "${Gangway_PREFIX}/../../.." ABSOLUTE)
set(Gangway_C_COMPILER "${Gangway_PREFIX}/bin/gangway-cc" CACHE INTERNAL "")
set(Gangway_CXX_COMPILER "${Gangway_PREFIX}/bin/gangway-c++" CACHE INTERNAL "")

if(NOT TARGET Gangway::runtime)
  # The linker takes the emulated device only if an object asks for it.
  add_library(Gangway::runtime INTERFACE IMPORTED)
  target_include_directories(Gangway::runtime INTERFACE "${Gangway_PREFIX}/include")
  target_link_libraries(Gangway::runtime INTERFACE
    "${Gangway_PREFIX}/lib/libgangway_emulator.so" "${Gangway_PREFIX}/lib/libgangway.so" stdc++ m)
endif()

# gangway_translate(TARGET [FLAGS flag...])
#
# CMake still writes the target's commands, and a launcher only swaps the compiler. So every property
# of the target and of its sources applies, and headers are tracked as they are for any target.
function(gangway_translate target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" FLAGS)
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gangway_translate does not know '${ARG_UNPARSED_ARGUMENTS}'; "
                        "the usage is gangway_translate(TARGET [FLAGS flag...])")
  endif()
  foreach(language C CXX)
    set(launcher sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap-compiler.sh" "${Gangway_${language}_COMPILER}")
    set_target_properties(${target} PROPERTIES
      ${language}_COMPILER_LAUNCHER "${launcher}"
      ${language}_LINKER_LAUNCHER "${launcher}")
  endforeach()
  # Each compiler has its own formats for these.
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF CXX_SCAN_FOR_MODULES OFF)
  foreach(flag -acc -Wno-unknown-warning-option ${ARG_FLAGS})
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${flag}>")
    target_link_options(${target} PRIVATE "$<$<LINK_LANGUAGE:C,CXX>:${flag}>")
  endforeach()

  # Gangway brings its runtime to a link of its own. The others need to be given it.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:Gangway::runtime>)
  else()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES
      $<$<NOT:$<LINK_LANGUAGE:C,CXX>>:Gangway::runtime>)
  endif()
endfunction()
