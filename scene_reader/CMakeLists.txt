find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

# It does not link the library, so that it starts quickly.
add_executable(sdfgrid-scene-reader
  ../src/base/mapped_file.cpp
  dae.cpp
  fbx.cpp
  fbx_deformers.cpp
  fbx_numbers.cpp
  fbx_objects.cpp
  fbx_place.cpp
  fbx_records.cpp
  flatten.cpp
  gltf.cpp
  gltf_accessors.cpp
  gltf_files.cpp
  gltf_instances.cpp
  gltf_meshes.cpp
  import.cpp
  main.cpp
  pipe.cpp
  pose.cpp
  scene_limits.cpp
  sender.cpp)
target_include_directories(sdfgrid-scene-reader PRIVATE ../src)
target_link_libraries(sdfgrid-scene-reader PRIVATE
  assimp::assimp fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
# The JSON library is slow to optimise.
set_source_files_properties(gltf.cpp gltf_accessors.cpp gltf_files.cpp gltf_instances.cpp gltf_meshes.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
install(TARGETS sdfgrid-scene-reader)
add_dependencies(sdfgrid sdfgrid-scene-reader)
