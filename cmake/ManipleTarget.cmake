# Most of a compiler's time goes on library headers and their templates, so this compiles the sources of each
# folder a dozen at a time. Their private names must then differ.
function(maniple_unite target)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(count EQUAL 1)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    # A macro would leak into the sources after it, and Highway's make a file include itself.
    file(STRINGS "${source}" macros REGEX "^#define")
    if(macros)
      continue()
    endif()
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    list(LENGTH in_${folder} earlier)
    list(APPEND in_${folder} "${source}")
    math(EXPR batch "${earlier} / 12")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# maniple_precompile(<target> [<header>...])
# Parses the common standard headers, and those given, once for all the sources of the target.
function(maniple_precompile target)
  set(standard algorithm array bit cmath cstdint functional limits memory numeric optional span string string_view
    utility variant vector)
  list(TRANSFORM standard REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${standard} ${ARGN})
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

# ccache stores nothing that uses a precompiled header unless it is told to. Clang's hold absolute paths, so they
# must not be shared between checkouts.
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "(^|/)ccache$")
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER CCACHE_BASEDIR=)
  endif()
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros)
endif()

# The settings that every target of the project shares.
function(maniple_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON
    RUNTIME_OUTPUT_DIRECTORY "${maniple_BINARY_DIR}/bin")
  get_target_property(type ${target} TYPE)
  if(MANIPLE_UNITY STREQUAL "all" OR (MANIPLE_UNITY STREQUAL "programs" AND type STREQUAL "EXECUTABLE"))
    maniple_unite(${target})
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # A fused multiply-add rounds once where the two operations round twice, so it would change the hash.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>  # Or it inlines no function that has linkage.
      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # GCC 12 raises it falsely for "text" + std::string at -O3.
      $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>  # Clang 19 raises it inside GCC 12's stable_sort.
      $<$<BOOL:${MANIPLE_WERROR}>:-Werror>)
  endif()
endfunction()

# The .cpp files under the given folders of the calling directory.
function(maniple_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
