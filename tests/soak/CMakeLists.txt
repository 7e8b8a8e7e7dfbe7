if(TARGET maniple::scene)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(soak ${sources})
  maniple_target(soak)
  target_compile_options(soak PRIVATE ${test_optimisation})
  target_link_libraries(soak PRIVATE conformance_judges)
  add_test(NAME Soak.RandomScenesBreakNoPromiseAndShowEveryEvent COMMAND soak scenes 1 150)
  set_tests_properties(Soak.RandomScenesBreakNoPromiseAndShowEveryEvent PROPERTIES TIMEOUT 1800 COST 100)
  # Rare meetings: a tile's seam, a hosted climber, an advancing slot, a soldier with no way, a wall's end, a
  # wall on a line of the judges' grid, a pocket of floor, a door that shuts beside a crate, a jetty removed
  # beside missing floor, a ring pressed into a door, a lock renewed within a step, a subject that
  # leans on a wall, a jetty that goes from under a squad's goal, a pen built round a slot.
  foreach(seed IN ITEMS 1091 2081 2531 3506 3761 50165 51351 50556 51372 50294 50571 70155 70573 71058)
    add_test(NAME Soak.Seed${seed} COMMAND soak scenes ${seed} ${seed})
  endforeach()
endif()
