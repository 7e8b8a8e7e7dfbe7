if(NOT TARGET maniple::scene OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
add_executable(echo_scene echo_scene.cpp)
maniple_target(echo_scene)
target_link_libraries(echo_scene PRIVATE maniple::scene nlohmann_json::nlohmann_json)

# Debian's jsonschema is for Debian's Python, which need not be the first on the path.
find_program(MANIPLE_PYTHON python3 HINTS /usr/bin)
add_test(NAME Schema.JudgesScenesAsTheReadersDo
  COMMAND "${MANIPLE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/validate.py" "$<TARGET_FILE:echo_scene>")
