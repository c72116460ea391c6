include(${PROJECT_SOURCE_DIR}/cmake/UseOpenVDB.cmake)
find_package(Blosc REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Imath REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
include(GNUInstallDirs)

target_sources(sdfgrid_core PRIVATE
  description_json.cpp expand_chunk.cpp grid_formats.cpp half.cpp input_file.cpp nvdb_reader.cpp nvdb_writer.cpp
  output_set.cpp vdb_reader.cpp vdb_writer.cpp
  dense/array_reader.cpp dense/array_writer.cpp dense/companions.cpp dense/dense_reader.cpp dense/dense_writer.cpp
  dense/gunzip.cpp dense/header_text.cpp dense/npy.cpp dense/nrrd_header.cpp dense/nrrd_reader.cpp dense/nrrd_space.cpp
  dense/nrrd_writer.cpp dense/raw.cpp dense/scalar.cpp dense/sdf_reader.cpp dense/sdf_writer.cpp dense/sidecar.cpp
  nvdb/read_tree.cpp nvdb/write_segment.cpp nvdb/write_tree.cpp
  sparse/cursor.cpp sparse/sparse_reader.cpp sparse/tree.cpp
  vdb/encoder.cpp vdb/grid_assembly.cpp vdb/inside_tiles.cpp vdb/layers.cpp vdb/leaf_cutter.cpp vdb/leaf_pieces.cpp
  vdb/leaf_store.cpp vdb/leaf_values.cpp vdb/load_module.cpp vdb/read_tree.cpp vdb/tree_plan.cpp)
target_link_libraries(sdfgrid_core PRIVATE
  FastFloat::fast_float Imath::Imath nlohmann_json::nlohmann_json ZLIB::ZLIB ${CMAKE_DL_LIBS})

# All that calls OpenVDB or Blosc is a module, which a program loads only when it writes or reads a .vdb.
add_library(sdfgrid-openvdb MODULE vdb/module.cpp)
target_include_directories(sdfgrid-openvdb PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sdfgrid-openvdb PRIVATE OpenVDB::openvdb Blosc::blosc)
set_target_properties(sdfgrid-openvdb PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS sdfgrid-openvdb DESTINATION ${CMAKE_INSTALL_LIBDIR}/sdfgrid)
set_property(SOURCE vdb/load_module.cpp TARGET_DIRECTORY sdfgrid_core PROPERTY COMPILE_DEFINITIONS
  SDFGRID_MODULE_NAME="$<TARGET_FILE_NAME:sdfgrid-openvdb>")
add_dependencies(sdfgrid_core sdfgrid-openvdb)
