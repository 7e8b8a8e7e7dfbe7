find_package(BulletCollision REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

maniple_sources(sources .)
add_library(maniple_import STATIC ${sources})
maniple_target(maniple_import)
maniple_precompile(maniple_import <filesystem> <fmt/core.h> <nlohmann/json.hpp>)
target_include_directories(maniple_import
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(maniple_import SYSTEM PRIVATE ${BulletCollision_INCLUDE_DIRS})
target_compile_options(maniple_import PRIVATE ${BulletCollision_CFLAGS_OTHER})
# Debian's Draco exports a copy of tinygltf. The one that matches the header has to come first.
target_link_libraries(maniple_import PRIVATE
  maniple::baked TinyGLTF::TinyGLTF draco::draco fmt::fmt meshoptimizer::meshoptimizer BulletCollision::BulletCollision
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> tinyobjloader::tinyobjloader_double
  PNG::PNG ZLIB::ZLIB PkgConfig::maniple_zstd)
