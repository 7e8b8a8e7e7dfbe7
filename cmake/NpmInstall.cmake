# cmake -DNPM=npm -P NpmInstall.cmake, in a package's folder.
# Installs the locked packages unless they are there. Every build folder shares them, hence the lock.
file(SHA256 package-lock.json wanted)
file(LOCK .install.lock)
set(stamp node_modules/.installed)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${stamp}")
  file(READ "${stamp}" installed)
endif()
if(NOT installed STREQUAL wanted)
  execute_process(COMMAND "${NPM}" ci --include=dev --ignore-scripts --no-audit --no-fund COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${stamp}" "${wanted}")
endif()
