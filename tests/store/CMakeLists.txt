if(TARGET maniple::level)
  maniple_test(store_tests LIBRARIES maniple::level)
endif()
