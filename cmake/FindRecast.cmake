# Gives the targets RecastNavigation::Recast, ::Detour and ::DetourCrowd. vcpkg ships a config file that has
# them; Debian ships only headers and libraries.
find_package(RecastNavigation CONFIG QUIET)
if(RecastNavigation_FOUND)
  set(Recast_FOUND TRUE)
  return()
endif()

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
foreach(part Recast Detour DetourCrowd)
  find_library(Recast_${part}_LIBRARY ${part})
  if(Recast_INCLUDE_DIR AND Recast_${part}_LIBRARY AND NOT TARGET RecastNavigation::${part})
    add_library(RecastNavigation::${part} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(RecastNavigation::${part} PROPERTIES
      IMPORTED_LOCATION "${Recast_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast
  REQUIRED_VARS Recast_INCLUDE_DIR Recast_Recast_LIBRARY Recast_Detour_LIBRARY)
