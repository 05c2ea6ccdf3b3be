# Gives find_package(kartwit) the target kartwit::kartwit, which is kartwit.dll.
if(NOT TARGET kartwit::kartwit)
  get_filename_component(_kartwit_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(kartwit::kartwit SHARED IMPORTED)
  set_target_properties(kartwit::kartwit PROPERTIES
    IMPORTED_LOCATION "${_kartwit_prefix}/kartwit.dll"
    IMPORTED_IMPLIB "${_kartwit_prefix}/lib/kartwit.lib"
    INTERFACE_INCLUDE_DIRECTORIES "${_kartwit_prefix}/include")
  unset(_kartwit_prefix)
endif()
