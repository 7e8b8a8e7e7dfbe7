find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

maniple_sources(sources .)
add_executable(maniple_bench ${sources})
maniple_target(maniple_bench)
set_target_properties(maniple_bench PROPERTIES OUTPUT_NAME maniple-bench)
target_include_directories(maniple_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(maniple_bench PRIVATE
  maniple::level RecastNavigation::DetourCrowd RecastNavigation::Detour CLI11::CLI11 fmt::fmt)
