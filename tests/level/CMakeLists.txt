if(TARGET maniple::level)
  maniple_test(level_tests LIBRARIES maniple::level OPTIMISED visibility_graph.cpp)
  target_sources(level_tests PRIVATE ../core/test_level.cpp ../../bench/paths/city.cpp)
endif()
