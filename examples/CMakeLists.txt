# Also a project by itself, for an installed Maniple.
cmake_minimum_required(VERSION 3.25)
project(maniple_examples LANGUAGES CXX)
if(NOT TARGET maniple::core)
  find_package(maniple 1.0 REQUIRED COMPONENTS core OPTIONAL_COMPONENTS level)
endif()
enable_testing()

function(example name library)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${library})
  if(COMMAND maniple_target)
    maniple_target(${name})
  endif()
  add_test(NAME Example.${name} COMMAND ${name} ${ARGN})
endfunction()

example(own_terrain maniple::core)
if(TARGET maniple::level)
  example(march maniple::level "${PROJECT_SOURCE_DIR}/../scenes/keep.obj")
endif()
if(TARGET maniple::c AND TARGET maniple::level)
  add_subdirectory(c)
  # This puts the language in the compile command, which is how scripts/tidy learns it.
  set_source_files_properties(c/encounter.c TARGET_DIRECTORY encounter PROPERTIES LANGUAGE C)
  # A library that was built with sanitizers loads only into a program that was linked with C++'s flags.
  set_target_properties(encounter PROPERTIES LINKER_LANGUAGE CXX)
  add_test(NAME Example.encounter_in_c COMMAND encounter)
endif()
