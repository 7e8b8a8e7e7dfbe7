add_executable(march march.cpp)
maniple_target(march)
target_link_libraries(march PRIVATE maniple::level)
add_test(NAME Example.march COMMAND march "${PROJECT_SOURCE_DIR}/scenes/keep.obj")
