find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

maniple_sources(sources .)
add_executable(maniple_cli ${sources})
maniple_target(maniple_cli)
set_target_properties(maniple_cli PROPERTIES OUTPUT_NAME maniple)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "MANIPLE_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(maniple_cli PRIVATE
  maniple::scene CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
