# scripts/test-packages builds these programs outside the checkout. This target is never built: it gives the linter
# their compile commands.
add_library(packaging_sources OBJECT EXCLUDE_FROM_ALL baked.cpp scene.cpp speech.cpp)
target_link_libraries(packaging_sources PRIVATE maniple::core)
set_target_properties(packaging_sources PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF)
