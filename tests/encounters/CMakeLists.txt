if(TARGET maniple::level)
  maniple_test(encounter_tests LIBRARIES maniple::level)
  target_sources(encounter_tests PRIVATE ../core/test_world.cpp ../core/test_level.cpp ../formations/formation_world.cpp)
endif()
