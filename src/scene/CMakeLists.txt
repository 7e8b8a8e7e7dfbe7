find_package(fmt CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

maniple_sources(sources .)
add_library(maniple_scene STATIC ${sources})
add_library(maniple::scene ALIAS maniple_scene)
maniple_target(maniple_scene)
maniple_precompile(maniple_scene <filesystem> <map> <fmt/core.h>)
target_include_directories(maniple_scene PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(maniple_scene SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
target_link_libraries(maniple_scene
  PUBLIC maniple::level maniple::speech
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
