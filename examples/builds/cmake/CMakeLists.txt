# Nothing here is particular to Gangway. Build with: CC=gangway-cc cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(Area C)

find_package(OpenACC REQUIRED)

add_executable(area ../src/main.c ../src/area.c)
target_link_libraries(area PRIVATE OpenACC::OpenACC_C)
