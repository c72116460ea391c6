find_package(nlohmann_json REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/UseOpenVDB.cmake)

sdfgrid_add_tests(io_tests atomic_file_test.cpp dense_test.cpp io_support.cpp output_set_test.cpp raw_test.cpp)
target_link_libraries(io_tests PRIVATE nlohmann_json::nlohmann_json)

add_executable(read_grids read_grids.cpp)
target_compile_options(read_grids PRIVATE -O1)
target_link_libraries(read_grids PRIVATE sdfgrid_core nlohmann_json::nlohmann_json)

sdfgrid_add_tests(vdb_tests io_support.cpp tree_support.cpp vdb_test.cpp)
target_link_libraries(vdb_tests PRIVATE OpenVDB::openvdb)
target_compile_definitions(vdb_tests PRIVATE SDFGRID_DATA_DIR="${PROJECT_SOURCE_DIR}/data")

# The test is written for the headers that come with OpenVDB 10. Later ones have another interface.
find_path(NANOVDB_INCLUDE_DIR nanovdb/util/GridValidator.h)
if(NANOVDB_INCLUDE_DIR AND OpenVDB_VERSION VERSION_LESS 11)
  target_sources(vdb_tests PRIVATE nvdb_test.cpp)
  target_include_directories(vdb_tests SYSTEM PRIVATE ${NANOVDB_INCLUDE_DIR})
else()
  message(STATUS "The NanoVDB headers of OpenVDB 10 were not found, so .nvdb files will not be tested against them")
endif()

# OpenVDB's trees use TBB's hash map, which casts a small number to a pointer on purpose.
if(SDFGRID_SANITIZE MATCHES "undefined")
  target_compile_options(vdb_tests PRIVATE -fno-sanitize=alignment)
endif()
