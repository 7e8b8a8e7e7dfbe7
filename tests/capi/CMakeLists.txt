if(NOT TARGET maniple::c OR NOT TARGET maniple::scene)
  return()
endif()

maniple_test(capi_tests LIBRARIES maniple::c maniple::scene)

