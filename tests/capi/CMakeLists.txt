if(NOT TARGET maniple::c OR NOT TARGET maniple::scene)
  return()
endif()

# Every function that returns a status, so that a new one is tried with bad arguments without being listed.
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/maniple/c/*.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions)
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "maniple_status[ \n]+maniple_[a-z_]+\\(" declared "${text}")
  list(TRANSFORM declared REPLACE ".*[ \n](.*)\\(" "TRY(\\1)\n")
  string(REGEX MATCHALL "\nMANIPLE_DEFAULTS\\([a-z_]+\\)" defaults "${text}")
  list(TRANSFORM defaults REPLACE ".*\\((.*)\\)" "TRY(maniple_\\1_init)\n")
  string(APPEND functions ${declared} ${defaults})
endforeach()
file(CONFIGURE OUTPUT functions.inc CONTENT "@functions@" @ONLY)

maniple_test(capi_tests LIBRARIES maniple::c maniple::scene)
target_include_directories(capi_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME CApi.CoversTheCppApiAndExportsNothingElse
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/parity_test.py" "$<TARGET_FILE:maniple_c>")
