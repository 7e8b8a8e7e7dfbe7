if(NOT TARGET maniple::scene OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
add_executable(scene_survey survey.cpp)
maniple_target(scene_survey)
target_include_directories(scene_survey PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(scene_survey PRIVATE maniple::scene nlohmann_json::nlohmann_json)

# Debian's jsonschema is for Debian's Python, which need not be the first on the path.
find_program(MANIPLE_PYTHON python3 HINTS /usr/bin)
add_test(NAME Schema.IsWhatTheReadersTake
  COMMAND "${MANIPLE_PYTHON}" "${PROJECT_SOURCE_DIR}/scripts/make-schema" --check "$<TARGET_FILE:scene_survey>")
add_test(NAME Schema.JudgesScenesAsTheReadersDo
  COMMAND "${MANIPLE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/validate.py" "$<TARGET_FILE:scene_survey>")
