find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# Assertion macros take far longer to optimise than to run. Clang's -Og is as slow to compile as its -O1.
set(test_optimisation $<$<CXX_COMPILER_ID:GNU>:-Og> $<$<CXX_COMPILER_ID:Clang>:-O0>)

# Holds the precompiled header that the test programs share. It is a program itself, so that its flags are theirs.
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "int main() {}\n")
add_executable(test_headers "${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp")
maniple_target(test_headers)
maniple_precompile(test_headers <filesystem> <fstream> <map> <random> <set> <gmock/gmock.h>)
set_target_properties(test_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(test_headers PRIVATE ${test_optimisation})
target_link_libraries(test_headers PRIVATE GTest::gmock)

# maniple_test(<target> [LIBRARIES <library>...] [WITHOUT <source>...] [OPTIMISED <source>...])
# One GoogleTest program from all the .cpp files of the calling folder, but those named WITHOUT.
# OPTIMISED names the helpers in which its tests spend their time.
function(maniple_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;WITHOUT;OPTIMISED")
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  list(REMOVE_ITEM sources ${arg_WITHOUT} "")
  add_executable(${name} ${sources})
  maniple_target(${name})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name} PRIVATE "MANIPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_compile_options(${name} PRIVATE ${test_optimisation})
  target_precompile_headers(${name} REUSE_FROM test_headers)
  set_source_files_properties(${arg_OPTIMISED} PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O2> SKIP_PRECOMPILE_HEADERS ON)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main rapidcheck)
  # Listing the tests when CTest starts keeps the build from running what it has just linked.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

# Each folder is a part for `scripts/test PART`, which finds the part's tests by this label.
# CTest does not give it to a test with a WORKING_DIRECTORY of its own.
file(GLOB folders CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
foreach(list_file IN LISTS folders)
  get_filename_component(folder "${list_file}" DIRECTORY)
  get_filename_component(CMAKE_DIRECTORY_LABELS "${folder}" NAME)
  add_subdirectory("${folder}")
endforeach()
