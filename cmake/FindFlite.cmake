# Gives the target Flite::kal16: the library, and its one voice that says a text the same way every time.
find_path(Flite_INCLUDE_DIR flite/flite.h)
set(libraries)
foreach(part flite_cmu_us_kal16 flite_usenglish flite_cmulex flite)
  find_library(Flite_${part}_LIBRARY ${part})
  list(APPEND libraries Flite_${part}_LIBRARY)
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Flite REQUIRED_VARS Flite_INCLUDE_DIR ${libraries})

if(Flite_FOUND AND NOT TARGET Flite::kal16)
  add_library(Flite::kal16 INTERFACE IMPORTED GLOBAL)
  target_include_directories(Flite::kal16 INTERFACE "${Flite_INCLUDE_DIR}")
  foreach(library IN LISTS libraries)
    target_link_libraries(Flite::kal16 INTERFACE "${${library}}")
  endforeach()
endif()
