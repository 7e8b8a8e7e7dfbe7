if(TARGET maniple::level)
  find_package(hwy CONFIG REQUIRED)
  find_package(Threads REQUIRED)

  # The fixtures and judges, which other parts use too. They run in every tick, so they are optimised.
  file(GLOB fixtures CONFIGURE_DEPENDS *.cpp)
  list(FILTER fixtures EXCLUDE REGEX "_test\\.cpp$")
  add_library(core_fixtures STATIC ${fixtures})
  maniple_target(core_fixtures)
  target_include_directories(core_fixtures PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(core_fixtures PRIVATE "MANIPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_compile_options(core_fixtures PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
  target_link_libraries(core_fixtures PUBLIC maniple::level GTest::gmock)

  maniple_test(core_tests WITHOUT ${fixtures} LIBRARIES core_fixtures hwy::hwy Threads::Threads)
  add_subdirectory(allocation)
endif()
