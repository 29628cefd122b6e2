# The stand-in for Excel. run.sh runs it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(stand_in EXCLUDE_FROM_ALL ${sources} stand_in.def)
target_link_libraries(stand_in PRIVATE case_files)
set_target_properties(stand_in PROPERTIES ENABLE_EXPORTS ON
                                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
