if(NOT TARGET maniple::c OR NOT TARGET maniple::scene)
  return()
endif()

find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

# Every build compiles all of it. Only scripts/fuzz links libFuzzer, which Clang alone has.
option(MANIPLE_FUZZ "Link maniple-fuzz; needs Clang and the flags of the fuzz preset" OFF)
maniple_sources(sources targets engine)
add_library(fuzz_targets STATIC ${sources} ../import/png_files.cpp)
maniple_target(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(fuzz_targets PRIVATE "MANIPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_compile_options(fuzz_targets PRIVATE ${test_optimisation})
target_link_libraries(fuzz_targets
  PUBLIC maniple::c maniple::scene
  PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB)

maniple_test(fuzz_tests LIBRARIES fuzz_targets)

if(MANIPLE_FUZZ)
  # New paths through the targets themselves are no news.
  target_compile_options(fuzz_targets PRIVATE -fno-sanitize=all -O0)
  add_executable(maniple-fuzz engine/entry.cpp)
  maniple_target(maniple-fuzz)
  target_link_libraries(maniple-fuzz PRIVATE fuzz_targets)
  target_link_options(maniple-fuzz PRIVATE -fsanitize=fuzzer)
endif()
