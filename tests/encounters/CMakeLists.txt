if(TARGET maniple::level)
  maniple_test(encounter_tests LIBRARIES maniple::level)
  target_sources(encounter_tests PRIVATE ../core/rig.cpp ../core/site.cpp ../formations/trap.cpp)
endif()
