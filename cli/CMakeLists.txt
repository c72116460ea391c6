find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)

add_executable(sdfgrid
  bake_command.cpp
  batch_command.cpp
  batch_report.cpp
  command_line.cpp
  compare_command.cpp
  completion.cpp
  completion_bash.cpp
  completion_command.cpp
  completion_fish.cpp
  completion_zsh.cpp
  console.cpp
  devices_command.cpp
  grid_options.cpp
  highway_timer.cpp
  info_command.cpp
  main.cpp
  manual_command.cpp
  preview_command.cpp
  process_setup.cpp
  progress_bar.cpp
  run_settings.cpp
  threads.cpp
  values.cpp
  verify_command.cpp)
target_link_libraries(sdfgrid PRIVATE sdfgrid_core CLI11::CLI11 hwy::hwy)
# No time is spent in this code, and CLI11 is slow to optimise.
target_compile_options(sdfgrid PRIVATE -O1)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS SDFGRID_VERSION="${PROJECT_VERSION}")
include(${PROJECT_SOURCE_DIR}/cmake/ShellFiles.cmake)
