# A game that has Maniple's source in a folder of its own.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES ${LANGUAGES})
enable_testing()

add_subdirectory(maniple)

add_executable(game ${SOURCE})
target_link_libraries(game PRIVATE maniple::${LINK})
install(TARGETS game DESTINATION bin)
