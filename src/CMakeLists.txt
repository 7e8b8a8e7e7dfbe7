find_package(hwy CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

maniple_sources(sources base geometry ownership registry services terrain crowd units squads formations encounters world)
add_library(maniple_core STATIC ${sources})
add_library(maniple::core ALIAS maniple_core)
maniple_target(maniple_core)
maniple_precompile(maniple_core)
target_include_directories(maniple_core
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(maniple_core SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(maniple_core PRIVATE hwy::hwy)
if(NOT MSVC)
  target_compile_options(maniple_core PRIVATE -fno-exceptions -fno-rtti)
endif()
