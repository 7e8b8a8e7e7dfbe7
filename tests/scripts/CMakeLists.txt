find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME Scripts.LayerCheckCatchesEachBreach
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_layers_test.py")
add_test(NAME Scripts.ManualCheckCatchesStaleBlocks
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_manual_test.py")
add_test(NAME Scripts.KeepMatchesItsGenerator
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/make-keep" --check)
add_test(NAME Scripts.BattleMatchesItsGenerator
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/make-battle" --check)
add_test(NAME Scripts.SurfaceCheckCatchesEachBrokenPromise
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_surface_test.py")
