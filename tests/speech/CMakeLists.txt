if(NOT TARGET maniple::speech)
  return()
endif()

maniple_test(speech_tests LIBRARIES maniple::speech maniple::core)
add_subdirectory(voices)
