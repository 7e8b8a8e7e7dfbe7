find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

add_executable(maniple-bench-loading loading/main.cpp)
maniple_target(maniple-bench-loading)
target_link_libraries(maniple-bench-loading PRIVATE maniple::level fmt::fmt)

maniple_sources(sources paths)
add_executable(maniple-bench-paths ${sources} battlefield.cpp detour_mesh.cpp measure.cpp)
maniple_target(maniple-bench-paths)
target_include_directories(maniple-bench-paths PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(maniple-bench-paths PRIVATE maniple::level RecastNavigation::Detour CLI11::CLI11 fmt::fmt)

maniple_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(loading|paths)/[^/]+$")
add_executable(maniple_bench ${sources})
maniple_target(maniple_bench)
set_target_properties(maniple_bench PROPERTIES OUTPUT_NAME maniple-bench)
target_include_directories(maniple_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(maniple_bench PRIVATE
  maniple::level RecastNavigation::DetourCrowd RecastNavigation::Detour CLI11::CLI11 fmt::fmt TBB::tbb)
