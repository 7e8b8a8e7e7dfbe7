# Gives the target BulletCollision::BulletCollision, which is Bullet without its dynamics, and the variables
# BulletCollision_INCLUDE_DIRS and BulletCollision_CFLAGS_OTHER. Only pkg-config knows the precision it was built for.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(maniple_bullet QUIET bullet)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(BulletCollision REQUIRED_VARS maniple_bullet_LINK_LIBRARIES
  REASON_FAILURE_MESSAGE "Install Bullet and pkg-config, so that \"pkg-config bullet\" succeeds.")

set(BulletCollision_INCLUDE_DIRS ${maniple_bullet_INCLUDE_DIRS})
set(BulletCollision_CFLAGS_OTHER ${maniple_bullet_CFLAGS_OTHER})
if(BulletCollision_FOUND AND NOT TARGET BulletCollision::BulletCollision)
  set(libraries ${maniple_bullet_LINK_LIBRARIES})
  list(FILTER libraries INCLUDE REGEX "BulletCollision|LinearMath")
  add_library(BulletCollision::BulletCollision INTERFACE IMPORTED)
  target_link_libraries(BulletCollision::BulletCollision INTERFACE ${libraries})
endif()
