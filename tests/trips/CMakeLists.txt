if(TARGET maniple::level)
  maniple_test(trips_tests LIBRARIES maniple::level)
endif()
