# For add_subdirectory and FetchContent. A game links the target kartwit::kartwit, which is a static library unless
# BUILD_SHARED_LIBS is set.
cmake_minimum_required(VERSION 3.13...3.25)
project(kartwit VERSION @VERSION@ LANGUAGES C)

add_library(kartwit kartwit.c kartwit_libyaml.c)
add_library(kartwit::kartwit ALIAS kartwit)
target_include_directories(kartwit PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
set_target_properties(kartwit PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL KWIT_BUILDING
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF)
if(UNIX)
  target_link_libraries(kartwit PUBLIC m)
endif()

# These follow the game's flags, so the library gives the same bits in a game that is built with fast maths.
if(MSVC)
  target_compile_options(kartwit PRIVATE /fp:precise /utf-8)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(kartwit PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno -fno-trapping-math)
  target_compile_definitions(kartwit PRIVATE KWIT_FP_CONTRACT_OFF)
endif()
