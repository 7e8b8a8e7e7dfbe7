if(TARGET maniple::level)
  maniple_test(level_tests LIBRARIES maniple::level)
  target_sources(level_tests PRIVATE ../core/site.cpp ../../bench/paths/city.cpp)
endif()
