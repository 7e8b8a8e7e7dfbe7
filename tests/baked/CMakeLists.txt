# This program links no importer, as a shipped game would not.
if(TARGET maniple::baked)
  maniple_test(baked_tests LIBRARIES maniple::baked)
endif()
