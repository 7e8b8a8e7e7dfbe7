if(NOT TARGET maniple_import)
  return()
endif()

find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)

maniple_test(import_tests
  LIBRARIES maniple::level draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG)
