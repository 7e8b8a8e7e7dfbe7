# Also a project by itself, in C alone, for an installed Maniple.
cmake_minimum_required(VERSION 3.25)
project(encounter LANGUAGES C)
if(NOT TARGET maniple::c)
  find_package(maniple 1.0 REQUIRED COMPONENTS c)
endif()

add_executable(encounter encounter.c)
set_target_properties(encounter PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(encounter PRIVATE maniple::c)
