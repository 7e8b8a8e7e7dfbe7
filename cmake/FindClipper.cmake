# Gives the target Clipper::Clipper, for Clipper 6. Debian and vcpkg call it polyclipping.
find_path(Clipper_INCLUDE_DIR polyclipping/clipper.hpp)
find_library(Clipper_LIBRARY polyclipping)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Clipper REQUIRED_VARS Clipper_INCLUDE_DIR Clipper_LIBRARY)

if(Clipper_FOUND AND NOT TARGET Clipper::Clipper)
  add_library(Clipper::Clipper UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Clipper::Clipper PROPERTIES
    IMPORTED_LOCATION "${Clipper_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${Clipper_INCLUDE_DIR}")
endif()
