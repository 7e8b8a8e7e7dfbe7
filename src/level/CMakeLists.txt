find_package(Recast REQUIRED)

add_subdirectory(import)

file(GLOB sources CONFIGURE_DEPENDS *.cpp store/*.cpp)
add_library(maniple_level STATIC ${sources})
add_library(maniple::level ALIAS maniple_level)
maniple_target(maniple_level)
target_include_directories(maniple_level PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(maniple_level SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(maniple_level
  PUBLIC maniple::core maniple_import
  PRIVATE RecastNavigation::Recast RecastNavigation::Detour)
