# scripts/check-manual compiles these headers. This target is never built: it gives the linter their compile commands.
add_library(manual_preludes OBJECT EXCLUDE_FROM_ALL game.hpp game.h)
set_source_files_properties(game.hpp PROPERTIES LANGUAGE CXX)
set_source_files_properties(game.h PROPERTIES LANGUAGE C)
target_link_libraries(manual_preludes PRIVATE maniple::core)
