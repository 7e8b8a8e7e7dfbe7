if(TARGET maniple::scene)
  maniple_test(released_tests LIBRARIES maniple::scene)
endif()
