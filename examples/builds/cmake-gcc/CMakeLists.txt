# The project keeps its compiler, and Gangway translates one library.
# Build with: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(Area C)

find_package(Gangway REQUIRED)
set(ACC -acc CACHE STRING "Where regions run, such as -acc=emulate")

add_library(quadrature STATIC ../src/area.c)
gangway_translate(quadrature FLAGS ${ACC} -Minfo=accel)

add_executable(area ../src/main.c)
target_link_libraries(area PRIVATE quadrature)
