# A game that fetches Maniple from the git repository at URL, and wants only the core.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

include(FetchContent)
set(MANIPLE_LEVEL OFF)
# With its folders where the "subdirectory" game has them, ccache compiles the core once for both.
FetchContent_Declare(maniple GIT_REPOSITORY "${URL}" GIT_TAG release
  SOURCE_DIR "${PROJECT_SOURCE_DIR}/maniple" BINARY_DIR "${PROJECT_BINARY_DIR}/maniple")
FetchContent_MakeAvailable(maniple)

add_executable(game ${SOURCE})
target_link_libraries(game PRIVATE maniple::core)
install(TARGETS game DESTINATION bin)
