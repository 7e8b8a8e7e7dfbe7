if(TARGET maniple::level)
  maniple_test(encounter_tests LIBRARIES core_fixtures)
  target_sources(encounter_tests PRIVATE ../formations/formation_world.cpp)
endif()
