find_program(MANIPLE_NODE NAMES node nodejs)
find_program(MANIPLE_NPM NAMES npm.cmd npm)
if(NOT MANIPLE_NODE OR NOT MANIPLE_NPM)
  message(FATAL_ERROR "Bundling the viewer needs Node.js 18 or later and npm. "
    "Install them, or configure with -DMANIPLE_VIEWER=OFF.")
endif()
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# Bundles viewer/ into a source file of the target, and links what serves and packs it.
function(maniple_embed_viewer target)
  set(viewer "${PROJECT_SOURCE_DIR}/viewer")
  set(page "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${viewer}/src/*")
  add_custom_command(OUTPUT "${page}"
    COMMAND "${CMAKE_COMMAND}" "-DNPM=${MANIPLE_NPM}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/NpmInstall.cmake"
    COMMAND "${MANIPLE_NODE}" bundle.js "${page}"
    WORKING_DIRECTORY "${viewer}"
    DEPENDS ${inputs} "${viewer}/bundle.js" "${viewer}/package-lock.json"
    COMMENT "Bundling the viewer"
    VERBATIM)
  # A library of its own keeps this generated file out of the compile commands that are linted.
  add_library(maniple_page STATIC "${page}")
  maniple_target(maniple_page)
  set_target_properties(maniple_page PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(maniple_page PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE maniple_page PkgConfig::httplib Threads::Threads ZLIB::ZLIB)
endfunction()
