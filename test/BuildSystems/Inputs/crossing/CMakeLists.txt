cmake_minimum_required(VERSION 3.25)
project(Crossing C)
find_package(Gangway REQUIRED)

add_library(twice STATIC ../../../Driver/Inputs/twice.c)
gangway_translate(twice FLAGS -gpu=cc90)

add_executable(program ../../../Driver/Inputs/call-twice.c)
target_link_libraries(program PRIVATE twice)
gangway_translate(program FLAGS -gpu=cc90)
