if(TARGET maniple::scene)
  maniple_test(scene_tests LIBRARIES maniple::scene)
endif()
