if(NOT TARGET maniple_cli OR NOT MANIPLE_VIEWER OR NOT UNIX)
  return()
endif()

# The viewer's tests are Playwright's, in viewer/tests: those of the server alone, and those that need a browser.
add_custom_target(viewer_tests ALL)
add_dependencies(viewer_tests maniple_cli)
foreach(project IN ITEMS server browser)
  add_test(NAME Viewer.${project}
    COMMAND "${MANIPLE_NPM}" test -- --project ${project} --output "${CMAKE_CURRENT_BINARY_DIR}/${project}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/viewer")
  set_tests_properties(Viewer.${project} PROPERTIES
    ENVIRONMENT "MANIPLE_PROGRAM=$<TARGET_FILE:maniple_cli>" LABELS "viewer;${project}" TIMEOUT 900)
endforeach()
# The longest test starts first, so that the others fill the time that it spends waiting.
set_tests_properties(Viewer.browser PROPERTIES COST 1000)
