# Builds the addon into addons/maniple of the build folder. It is a project of its own, as it needs Godot.
cmake_minimum_required(VERSION 3.25)
project(maniple_godot LANGUAGES CXX)

find_program(GODOT NAMES godot godot4 DOC "Godot 4.5 or later, for its interface header")
set(MANIPLE_LIBRARY "" CACHE FILEPATH "A libmaniple.so built from this checkout; by default an installed Maniple is found")
option(MANIPLE_WERROR "Treat warnings as errors" OFF)

if(NOT GODOT)
  message(FATAL_ERROR "Godot 4 was not found. Give -DGODOT=PATH; scripts/get-godot prints one.")
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "The addon is packaged for Linux only.")
endif()
if(MANIPLE_LIBRARY)
  add_library(maniple::c SHARED IMPORTED)
  set_target_properties(maniple::c PROPERTIES
    IMPORTED_LOCATION "${MANIPLE_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/../../include")
else()
  find_package(maniple REQUIRED)
endif()

# The header is dumped when configuring, so that linters have it without a build.
set(interface "${PROJECT_BINARY_DIR}/interface")
file(MAKE_DIRECTORY "${interface}/new")
execute_process(COMMAND "${GODOT}" --headless --dump-gdextension-interface
  WORKING_DIRECTORY "${interface}/new" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE "${interface}/new/gdextension_interface.h" "${interface}/gdextension_interface.h" ONLY_IF_DIFFERENT)

set(addon "${PROJECT_BINARY_DIR}/addons/maniple")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(maniple_godot MODULE ${sources})
target_compile_features(maniple_godot PRIVATE cxx_std_20)
target_include_directories(maniple_godot PRIVATE src)
target_include_directories(maniple_godot SYSTEM PRIVATE "${interface}")
target_compile_options(maniple_godot PRIVATE
  -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # GCC 12 raises it falsely for "text" + std::string.
  $<$<BOOL:${MANIPLE_WERROR}>:-Werror>)
target_link_libraries(maniple_godot PRIVATE maniple::c)
# An RPATH, unlike a RUNPATH, also serves the libraries that libmaniple.so needs.
target_link_options(maniple_godot PRIVATE LINKER:--disable-new-dtags LINKER:--no-undefined)
set_target_properties(maniple_godot PROPERTIES
  CXX_EXTENSIONS OFF
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN"
  LIBRARY_OUTPUT_DIRECTORY "${addon}/bin")

add_custom_target(bundle ALL VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:maniple::c>" "-DADDON=${addon}"
    "-DPROCESSOR=${CMAKE_SYSTEM_PROCESSOR}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}" -P "${PROJECT_SOURCE_DIR}/Bundle.cmake")
