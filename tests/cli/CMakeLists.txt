if(NOT TARGET maniple_cli OR NOT UNIX)
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
maniple_test(cli_tests LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE "MANIPLE_PROGRAM=\"$<TARGET_FILE:maniple_cli>\"")
add_dependencies(cli_tests maniple_cli)

# Every example is a test of its own, so a new file in scenes/ needs no line here.
file(GLOB scenes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenes/*.toml")
foreach(scene IN LISTS scenes)
  get_filename_component(name "${scene}" NAME_WE)
  # The whole of the great battle would take a checked build minutes. The siege fights to the end in any build.
  set(cut_short "$<$<AND:$<STREQUAL:${name},battle>,$<CONFIG:Debug>>:--duration=2>")
  add_test(NAME Example.${name} COMMAND maniple_cli run "${scene}" "${cut_short}" COMMAND_EXPAND_LISTS)
  set_tests_properties(Example.${name} PROPERTIES TIMEOUT 600)
endforeach()
