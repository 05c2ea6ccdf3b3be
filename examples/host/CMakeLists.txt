# A project of its own. It finds an installed kartwit, or with -DKARTWIT_URL=... fetches the amalgamation, as a folder or
# an archive.
cmake_minimum_required(VERSION 3.14...3.25)
project(host C)

if(KARTWIT_URL)
  include(FetchContent)
  FetchContent_Declare(kartwit URL "${KARTWIT_URL}")
  FetchContent_MakeAvailable(kartwit)
else()
  find_package(kartwit 1.1 REQUIRED)
endif()

add_executable(host host.c)
target_link_libraries(host PRIVATE kartwit::kartwit)
