# A game that asks an installed Maniple for ASK, and makes a program of SOURCE with the library LINK.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES ${LANGUAGES})

find_package(maniple ${ASK})
find_package(maniple ${ASK})  # As another folder of the game might.
if(CMAKE_MODULE_PATH)
  message(FATAL_ERROR "Maniple left CMAKE_MODULE_PATH as ${CMAKE_MODULE_PATH}")
endif()

add_executable(game ${SOURCE})
target_link_libraries(game PRIVATE maniple::${LINK})
