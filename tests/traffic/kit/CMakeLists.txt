# The scenes and measures that traffic_tests and maniple-bench-traffic share.
maniple_sources(sources .)
add_library(maniple_traffic_kit STATIC ${sources})
maniple_target(maniple_traffic_kit)
target_include_directories(maniple_traffic_kit PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(maniple_traffic_kit PUBLIC maniple::scene)
