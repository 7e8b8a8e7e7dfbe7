find_package(BulletCollision REQUIRED)
find_package(Clipper REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Recast REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(maniple_zstd REQUIRED IMPORTED_TARGET libzstd)

# All that a shipped game needs: levels from baked files, and from triangles in memory.
# support/files is built into it, as the first library that reads and writes files.
maniple_sources(sources . "${PROJECT_SOURCE_DIR}/support/files")
list(FILTER sources EXCLUDE REGEX "/src/level/(\\./)?(import/|load_level\\.cpp$)")
add_library(maniple_baked STATIC ${sources})
add_library(maniple::baked ALIAS maniple_baked)
maniple_target(maniple_baked)
maniple_precompile(maniple_baked <atomic> <map> <mutex> <unordered_map>)
target_include_directories(maniple_baked
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/support>"
  PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(maniple_baked SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}" ${BulletCollision_INCLUDE_DIRS})
target_compile_options(maniple_baked PRIVATE ${BulletCollision_CFLAGS_OTHER})
if(NOT MSVC)
  # Searches call costs that the core defines. The core has no RTTI, which this one check of UBSan's takes for damage.
  target_compile_options(maniple_baked PRIVATE -fno-sanitize=vptr)
endif()
target_link_libraries(maniple_baked
  PUBLIC maniple::core
  PRIVATE hwy::hwy Clipper::Clipper RecastNavigation::Recast BulletCollision::BulletCollision PkgConfig::maniple_zstd Threads::Threads)

# That, and the importers.
add_subdirectory(import)
add_library(maniple_level STATIC load_level.cpp)
add_library(maniple::level ALIAS maniple_level)
maniple_target(maniple_level)
target_include_directories(maniple_level PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(maniple_level PUBLIC maniple::baked maniple_import)
