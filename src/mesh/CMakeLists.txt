find_package(FastFloat REQUIRED)
find_package(tinyobjloader REQUIRED)

target_sources(sdfgrid_core PRIVATE
  binary_records.cpp
  ear_clipping.cpp
  file_blocks.cpp
  foreign_files.cpp
  gltf_buffers.cpp
  mesh.cpp
  mesh_input.cpp
  mesh_limits.cpp
  mesh_part.cpp
  obj_statements.cpp
  polygon.cpp
  read_mesh.cpp
  read_obj.cpp
  read_off.cpp
  read_ply.cpp
  read_scene.cpp
  read_stl.cpp
  read_stl_text.cpp
  record_layout.cpp
  text_fields.cpp
  text_records.cpp
  transform_mesh.cpp
  write_obj.cpp)

# conda-forge ships only the single-precision build. It serves as well, since fast_float reads the coordinates.
set(tinyobjloader_target tinyobjloader::tinyobjloader_double)
if(NOT TARGET ${tinyobjloader_target})
  set(tinyobjloader_target tinyobjloader::tinyobjloader)
endif()
target_link_libraries(sdfgrid_core PRIVATE FastFloat::fast_float ${tinyobjloader_target})
