# The core and bits_core alone, for any compiler. scripts/test-platforms configures it.
cmake_minimum_required(VERSION 3.25)
project(maniple_bits LANGUAGES C CXX)

set(HIGHWAY_SOURCE "" CACHE PATH "Highway's source, for a platform on which it is not installed")
if(HIGHWAY_SOURCE)
  foreach(part CONTRIB EXAMPLES TESTS)
    set(HWY_ENABLE_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory("${HIGHWAY_SOURCE}" highway EXCLUDE_FROM_ALL SYSTEM)
  add_library(hwy::hwy ALIAS hwy)
  file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config.cmake" "")
else()
  find_package(hwy CONFIG REQUIRED)
endif()

set(MANIPLE_LEVEL OFF CACHE BOOL "")
add_subdirectory(../../.. maniple)
add_subdirectory(.. bits)
