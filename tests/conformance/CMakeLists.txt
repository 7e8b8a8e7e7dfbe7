if(TARGET maniple::scene)
  # The judges and the hosts that need no more than a scene, which the soak plays with too.
  file(GLOB judges CONFIGURE_DEPENDS *.cpp)
  list(FILTER judges EXCLUDE REGEX "(_test|bullet_host)\\.cpp$")
  add_library(conformance_judges STATIC ${judges} ../formations/flood.cpp)
  maniple_target(conformance_judges)
  target_include_directories(conformance_judges PUBLIC "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(conformance_judges PUBLIC maniple::scene)

  find_package(PkgConfig REQUIRED)
  pkg_check_modules(BulletWhole REQUIRED IMPORTED_TARGET bullet)
  maniple_test(conformance_tests WITHOUT ${judges} LIBRARIES conformance_judges PkgConfig::BulletWhole)
endif()
