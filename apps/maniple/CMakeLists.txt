find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

maniple_sources(sources .)
if(MANIPLE_VIEWER)
  list(FILTER sources EXCLUDE REGEX "/without_viewer\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/(viewer|commands/play)/[^/]+$")
  list(APPEND sources commands/play/command.cpp viewer/without_viewer.cpp)
endif()
file(READ commands/audit/map.html map_page)
file(READ commands/audit/map.js map_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commands/audit/map.html commands/audit/map.js)
configure_file(commands/audit/map_page.cpp.in audit_page.cpp @ONLY)

add_executable(maniple_cli ${sources} "${CMAKE_CURRENT_BINARY_DIR}/audit_page.cpp")
maniple_target(maniple_cli)
maniple_precompile(maniple_cli <filesystem> <fstream> <fmt/format.h> <nlohmann/json.hpp>)
set_target_properties(maniple_cli PROPERTIES OUTPUT_NAME maniple)
target_include_directories(maniple_cli PRIVATE .)
target_link_libraries(maniple_cli PRIVATE
  maniple::scene CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)

# The folders are small and share heavy headers, so unity batches span them. Only the last one parses CLI11.
function(maniple_batch name pattern)
  list(FILTER sources INCLUDE REGEX "${pattern}")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
maniple_batch(common ".")
maniple_batch(audit "commands/audit/[^/]+$")
maniple_batch(play "(viewer|commands/play)/[^/]+$")
maniple_batch(flags "(/main|/command|/options/[^/]+)\\.cpp$")

# The program finds its examples from where it is, so the build folder has them as an installed tree does.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE share)
target_compile_definitions(maniple_cli PRIVATE "MANIPLE_SHARE=\"${share}\"" "MANIPLE_VERSION=\"${PROJECT_VERSION}\"")
set(data "${PROJECT_BINARY_DIR}/share/maniple")
file(MAKE_DIRECTORY "${data}")
# Where links are not allowed, only the installed program has examples.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scenes" "${data}/scenes" RESULT ignored SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/schema/scene.schema.json" "${data}/scene.schema.json" RESULT ignored SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/speech/catalogue.toml" "${data}/catalogue.toml" RESULT ignored SYMBOLIC)

if(MANIPLE_VIEWER)
  include(ManipleViewer)
  # GCC warns of a lambda that captures a private type, unless it is in the file that it was given.
  set_source_files_properties(commands/play/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  maniple_embed_viewer(maniple_cli)
endif()
