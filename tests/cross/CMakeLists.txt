# For comparing platforms. These need no CUnit, so every build has them, to be asked for by name.
add_library(case_files STATIC EXCLUDE_FROM_ALL ../sheet/cases.c)
target_include_directories(case_files PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(case_files PUBLIC lootodds_sheet)

foreach(program record_answers check_answers)
  add_executable(${program} EXCLUDE_FROM_ALL ${program}.c)
  target_link_libraries(${program} PRIVATE case_files)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
