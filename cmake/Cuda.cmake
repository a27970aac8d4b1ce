# Finds the CUDA toolkit, in NVIDIA's layout or conda-forge's, and sets
#   GANGWAY_CUDA_ROOT     the folder with bin/ptxas
#   GANGWAY_CUDA_INCLUDE  the folder with cuda.h, nvrtc.h and nvJitLink.h
#   GANGWAY_CUDA_LIB      the folder with libnvrtc.so and libnvJitLink.so
# CMake's own FindCUDAToolkit is no use here: it needs nvcc, and Gangway does not.

set(GANGWAY_CUDA_ROOT "" CACHE PATH "The CUDA toolkit: the folder with bin/ptxas")
if(NOT GANGWAY_CUDA_ROOT)
  find_program(ptxas ptxas NO_CACHE
    HINTS ${PROJECT_SOURCE_DIR}/.deps/cuda ENV CUDA_HOME ENV CUDA_PATH
    PATHS /usr/local/cuda
    PATH_SUFFIXES bin)
  if(NOT ptxas)
    message(FATAL_ERROR "No CUDA toolkit found. Run ./dev setup, or pass -DGANGWAY_CUDA_ROOT=DIR.")
  endif()
  cmake_path(GET ptxas PARENT_PATH root)
  cmake_path(GET root PARENT_PATH root)
  set_property(CACHE GANGWAY_CUDA_ROOT PROPERTY VALUE ${root})
endif()

# Sets `variable` to the first of the toolkit's folders, given after `file`, that holds it.
# targets/ comes first because conda-forge's lib/ also holds a libstdc++, which would hide the system's.
function(gangway_find_in_toolkit variable file)
  find_path(folder ${file} NO_CACHE NO_DEFAULT_PATH
    PATHS ${GANGWAY_CUDA_ROOT}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux
          ${GANGWAY_CUDA_ROOT}/targets/sbsa-linux
          ${GANGWAY_CUDA_ROOT}
    PATH_SUFFIXES ${ARGN})
  if(NOT folder)
    message(FATAL_ERROR "The CUDA toolkit in ${GANGWAY_CUDA_ROOT} has no ${file}. "
                        "Run ./dev setup, or pass -DGANGWAY_CUDA_ROOT=DIR.")
  endif()
  set(${variable} ${folder} CACHE INTERNAL "")
endfunction()

gangway_find_in_toolkit(GANGWAY_CUDA_INCLUDE nvrtc.h include)
gangway_find_in_toolkit(GANGWAY_CUDA_LIB libnvrtc.so lib64 lib lib/${CMAKE_LIBRARY_ARCHITECTURE})
message(STATUS "CUDA toolkit: ${GANGWAY_CUDA_ROOT}")
