cmake_minimum_required(VERSION 3.22)
project(sdfgrid VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact signed distance and closest-triangle grids from triangle meshes")

option(SDFGRID_CUDA "Build the CUDA back end if a CUDA compiler is found" ON)
option(SDFGRID_TESTS "Build the tests" ON)
option(SDFGRID_BENCH "Build the benchmark programs" ON)
option(SDFGRID_WERROR "Treat compiler warnings as errors" OFF)
set(SDFGRID_SANITIZE "" CACHE STRING "Clang's sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SDFGRID_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# Libraries outside the system's folders, such as conda's, must still be found after installing.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Every device must round alike, so the compiler may not fuse a multiply and an add on its own.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-ffp-contract=off;-fno-math-errno>")
if(SDFGRID_SANITIZE)
  include(cmake/Sanitize.cmake)
endif()

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_library(sdfgrid_core STATIC)
target_include_directories(sdfgrid_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(sdfgrid_core PUBLIC fmt::fmt TBB::tbb)

foreach(part base mesh grid io scene sign cpu bake fields job batch analyze verify)
  add_subdirectory(src/${part})
endforeach()
add_subdirectory(cuda)
add_subdirectory(cli)
add_subdirectory(scene_reader)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(SDFGRID_BENCH)
  add_subdirectory(bench)
endif()

if(SDFGRID_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
