if(TARGET maniple::scene)
  add_subdirectory(kit)
  maniple_test(traffic_tests LIBRARIES maniple_traffic_kit)
endif()
