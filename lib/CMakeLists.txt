# In pipeline order: a stage uses only those before it.
foreach(stage IR Directive Frontend Normalize Analysis Plan Transform Emit Host Toolchain Report Driver)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${stage}/CMakeLists.txt)
    add_subdirectory(${stage})
  endif()
endforeach()
