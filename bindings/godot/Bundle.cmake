# Copies LIBRARY into ADDON, with all that it needs but the C and C++ runtimes, and writes the .gdextension file.
cmake_minimum_required(VERSION 3.25)

file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${LIBRARY}" RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")

file(MAKE_DIRECTORY "${ADDON}/bin")
set(dependencies "")
foreach(library IN LISTS LIBRARY needed)
  # The loader asks for each by its soname.
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${library}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET library FILENAME name)
  if(headers MATCHES "SONAME +([^\n]+)")
    set(name "${CMAKE_MATCH_1}")
  endif()
  file(COPY_FILE "${library}" "${ADDON}/bin/${name}" ONLY_IF_DIFFERENT)
  list(APPEND dependencies "\"bin/${name}\": \"\"")
endforeach()
list(JOIN dependencies ",\n" dependencies)

string(REPLACE "aarch64" "arm64" processor "${PROCESSOR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/maniple.gdextension.in" "${ADDON}/maniple.gdextension" @ONLY)
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/../../LICENSE" "${ADDON}/LICENSE" ONLY_IF_DIFFERENT)
