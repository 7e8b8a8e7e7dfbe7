# Pinned hashes. These programs use no test framework, and platform/ builds the first by itself.
find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(bits_pins STATIC pins.cpp)
maniple_target(bits_pins)
target_link_libraries(bits_pins PUBLIC maniple::core)

add_executable(bits_core core_main.cpp encounters.cpp marches.cpp pinned_world.cpp exact_terrain.cpp)
maniple_target(bits_core)
target_include_directories(bits_core PRIVATE ../../src)
target_include_directories(bits_core SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(bits_core PRIVATE bits_pins hwy::hwy Threads::Threads)
add_test(NAME Determinism.TheCoreGivesItsPinnedHashes COMMAND bits_core "${CMAKE_CURRENT_SOURCE_DIR}/core.pins")

if(TARGET maniple::scene)
  add_executable(bits_scenes scenes_main.cpp)
  maniple_target(bits_scenes)
  target_compile_definitions(bits_scenes PRIVATE "MANIPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(bits_scenes PRIVATE bits_pins maniple::scene)
  # These hashes also depend on the builds of Recast and Bullet.
  cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID OS_PLATFORM)
  if(system STREQUAL "debian;12;x86_64")
    add_test(NAME Determinism.ScenesGiveTheirPinnedHashes COMMAND bits_scenes "${CMAKE_CURRENT_SOURCE_DIR}/scenes.pins")
  endif()
endif()
