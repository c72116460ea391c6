list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(xxHash REQUIRED)
include(GNUInstallDirs)

target_sources(sdfgrid_core PRIVATE
  atomic_file.cpp child_process.cpp clean_stop.cpp companion_file.cpp digest.cpp error.cpp file.cpp file_set.cpp
  line_file.cpp mapped_file.cpp name_lock.cpp process_limits.cpp spool.cpp)
target_link_libraries(sdfgrid_core PRIVATE xxHash::xxhash)

file(RELATIVE_PATH module_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/sdfgrid)
set_property(SOURCE companion_file.cpp TARGET_DIRECTORY sdfgrid_core PROPERTY COMPILE_DEFINITIONS
  SDFGRID_INSTALL_PREFIX="${CMAKE_INSTALL_PREFIX}" SDFGRID_PROGRAM_FOLDER="${CMAKE_INSTALL_BINDIR}"
  SDFGRID_MODULE_FOLDER="${module_folder}")
