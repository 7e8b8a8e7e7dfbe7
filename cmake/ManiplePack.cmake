# `cpack` in the build folder makes an archive of the installed tree, and `cpack -G DEB` a Debian package.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "/build/" "/node_modules/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The Maniple authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Squads march and fight through levels as solid bodies, and formations surround\na player. This package has the libraries, their headers and the manual.")
set(CPACK_PACKAGE_FILE_NAME "maniple-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET maniple_c)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
endif()

# dpkg-shlibdeps adds what the program and the C library load. The rest is for linking the static C++ libraries:
# the core always can be, and the others with what is recommended.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwy-dev)
set(for_linking pkgconf)
if(TARGET maniple_level)
  list(APPEND for_linking librecast-dev libpolyclipping-dev libbullet-dev libzstd-dev
    libtinygltf-dev libdraco-dev libfmt-dev libmeshoptimizer-dev libtinyobjloader-dev libpng-dev zlib1g-dev)
endif()
if(TARGET maniple_speech)
  list(APPEND for_linking libtomlplusplus-dev)
endif()
if(has_sound)
  list(APPEND for_linking flite1-dev libsoxr-dev libsndfile1-dev)
endif()
list(JOIN for_linking ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
