find_package(PNG REQUIRED)

target_sources(sdfgrid_core PRIVATE
  cast_rays.cpp colour_scale.cpp compare.cpp compare_folders.cpp compare_samples.cpp explain_difference.cpp
  grid_facts.cpp grid_pair.cpp grid_pieces.cpp lettering.cpp mesh_facts.cpp named_parts.cpp pair_pieces.cpp picture.cpp
  preview.cpp slice.cpp slice_picture.cpp surface_hits.cpp write_difference.cpp)
target_link_libraries(sdfgrid_core PRIVATE PNG::PNG)
