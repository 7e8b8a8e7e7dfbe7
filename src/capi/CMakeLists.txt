# The shared library holds whichever of the others are built, and exports only the C API.
file(GLOB sources CONFIGURE_DEPENDS *.cpp bridge/*.cpp)
set(libraries maniple::core)
foreach(part level speech scene)
  if(TARGET maniple_${part})
    maniple_sources(more ${part})
    list(APPEND sources ${more})
    list(APPEND libraries maniple::${part})
  endif()
endforeach()

add_library(maniple_c SHARED ${sources})
add_library(maniple::c ALIAS maniple_c)
maniple_target(maniple_c)
maniple_precompile(maniple_c)
set_target_properties(maniple_c PROPERTIES
  OUTPUT_NAME maniple
  VERSION ${PROJECT_VERSION}
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  DEFINE_SYMBOL MANIPLE_EXPORTING
  CXX_VISIBILITY_PRESET hidden
  # A program in C needs no C++ compiler.
  INTERFACE_COMPILE_FEATURES c_std_99)
if(MINGW)
  set_target_properties(maniple_c PROPERTIES PREFIX "")  # The name that MSVC gives it, and that wrappers load.
endif()
target_include_directories(maniple_c
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(maniple_c PRIVATE "MANIPLE_VERSION=\"${PROJECT_VERSION}\"")
target_compile_options(maniple_c PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
find_package(Threads REQUIRED)
target_link_libraries(maniple_c PRIVATE ${libraries} Threads::Threads)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  target_link_options(maniple_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(maniple_c PROPERTIES LINK_DEPENDS "${exports}")
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    # The library's own uses of new and delete go to bridge/heap.cpp. Those of the rest of the process do not.
    set(operators _Znwm _Znam _ZnwmRKSt9nothrow_t _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm
      _ZnwmSt11align_val_t _ZdlPvSt11align_val_t _ZdlPvmSt11align_val_t)
    list(TRANSFORM operators PREPEND "LINKER:--wrap=")
    target_link_options(maniple_c PRIVATE ${operators})
    target_compile_definitions(maniple_c PRIVATE MANIPLE_WRAPS_NEW)
  endif()
endif()
