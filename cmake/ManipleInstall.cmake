# What `cmake --install` puts in place. Every path in it is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/maniple")
set(data_folder "${CMAKE_INSTALL_DATADIR}/maniple")
set(staged "${PROJECT_BINARY_DIR}/package")
set(components)
set(headers_left_out)

# pkg-config has no other way to say where the tree is now.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
  OUTPUT_VARIABLE pc_prefix)
set(pc_libdir [[${prefix}]])
set(pc_includedir [[${prefix}]])
cmake_path(APPEND pc_libdir "${CMAKE_INSTALL_LIBDIR}")
cmake_path(APPEND pc_includedir "${CMAKE_INSTALL_INCLUDEDIR}")

# maniple_component(<name> <description> [HEADERS <file>...] [HELPERS <name>...] [REQUIRES <module>...] [LIBS <flag>...])
# Installs maniple::<name> and the archives that it is split into, if it is built. Each component has a file of
# targets to itself, so that a game loads only those whose dependencies it has. REQUIRES and LIBS are for pkg-config.
function(maniple_component name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;HELPERS;REQUIRES;LIBS")
  if(NOT TARGET maniple_${name})
    set(headers_left_out ${headers_left_out} ${arg_HEADERS} PARENT_SCOPE)
    return()
  endif()
  set(components ${components} ${name} PARENT_SCOPE)

  set(libs)
  foreach(part IN ITEMS ${name} ${arg_HELPERS})
    if(part STREQUAL name)
      set_target_properties(maniple_${part} PROPERTIES EXPORT_NAME ${part})
    else()
      set_target_properties(maniple_${part} PROPERTIES EXPORT_NAME private_${part})
    endif()
    install(TARGETS maniple_${part} EXPORT maniple-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    list(APPEND libs "-l$<TARGET_LINKER_FILE_BASE_NAME:maniple_${part}>")
  endforeach()
  install(EXPORT maniple-${name} NAMESPACE maniple:: FILE maniple-${name}-targets.cmake DESTINATION "${package_folder}")

  string(REGEX REPLACE "-c$" "" module "maniple-${name}")
  list(TRANSFORM arg_REQUIRES APPEND " = ${PROJECT_VERSION}" REGEX "^maniple-")
  list(JOIN arg_REQUIRES ", " requires)
  list(APPEND libs ${arg_LIBS})
  list(JOIN libs " " libs)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/maniple.pc.in" text)
  string(CONFIGURE "${text}" text @ONLY)
  file(GENERATE OUTPUT "${staged}/$<CONFIG>/${module}.pc" CONTENT "${text}")
  install(FILES "${staged}/$<CONFIG>/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/maniple.pc.in")

set(has_sound FALSE)
if(TARGET maniple_voices)
  get_target_property(has_sound maniple_voices MANIPLE_HAS_SOUND)
endif()
set(sound)
if(has_sound)
  set(sound REQUIRES soxr sndfile LIBS -lflite_cmu_us_kal16 -lflite_usenglish -lflite_cmulex -lflite)
endif()

maniple_component(c "The C API" HEADERS maniple.h c)
maniple_component(core "The simulation" REQUIRES libhwy)
maniple_component(baked "Levels from baked files and from triangles" HEADERS level.hpp grids.hpp
  REQUIRES maniple-core bullet libzstd LIBS -lRecast -lpolyclipping -pthread)
maniple_component(level "Levels from meshes, height maps and tile maps" HEADERS grid_files.hpp HELPERS import
  REQUIRES maniple-baked tinygltf draco fmt tinyobjloader_double libpng zlib LIBS -lmeshoptimizer)
maniple_component(speech "The machines' lines and voices" HEADERS speech.hpp HELPERS voices
  REQUIRES maniple-core tomlplusplus LIBS -pthread ${sound})
maniple_component(scene "Scene files" HEADERS scene.hpp REQUIRES maniple-level maniple-speech fmt tomlplusplus)

list(TRANSFORM headers_left_out REPLACE "(.+)" "PATTERN;\\1;EXCLUDE")
install(DIRECTORY include/maniple TYPE INCLUDE ${headers_left_out})

write_basic_package_version_file("${staged}/maniple-config-version.cmake" COMPATIBILITY SameMajorVersion)
configure_file(cmake/maniple-config.cmake.in "${staged}/maniple-config.cmake" @ONLY)
install(FILES "${staged}/maniple-config.cmake" "${staged}/maniple-config-version.cmake" DESTINATION "${package_folder}")
install(FILES cmake/FindBulletCollision.cmake cmake/FindClipper.cmake cmake/FindFlite.cmake cmake/FindRecast.cmake
  DESTINATION "${package_folder}/modules")

install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
install(FILES README.md CONTRIBUTING.md schema/scene.schema.json DESTINATION "${data_folder}")
install(DIRECTORY docs examples scenes DESTINATION "${data_folder}" PATTERN build EXCLUDE PATTERN .clang-tidy EXCLUDE)
if(TARGET maniple_speech)
  install(FILES src/speech/catalogue.toml DESTINATION "${data_folder}")
endif()
if(TARGET maniple_cli)
  install(TARGETS maniple_cli)
  if(MANIPLE_VIEWER)
    install(FILES viewer/node_modules/three/LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright.three.js)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(ManiplePack)
endif()
