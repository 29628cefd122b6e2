# lootodds-x64.xll or lootodds-x86.xll, for Excel and WPS. See cmake/cross-x64.cmake.
if(NOT WIN32)
  return()
endif()

set(generated ${LOOTODDS_GENERATED}/xll_exports.c ${LOOTODDS_GENERATED}/xll.def)
set_source_files_properties(${generated} PROPERTIES GENERATED ON)
add_library(lootodds_xll MODULE call.c callback.c open.c register.c stop.c ${generated})
target_link_libraries(lootodds_xll PRIVATE lootodds_sheet)
fit_to_platform(lootodds_xll)
set_target_properties(
  lootodds_xll PROPERTIES PREFIX "" OUTPUT_NAME lootodds-${LOOTODDS_BITNESS} SUFFIX .xll
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_version_resource(lootodds_xll lootodds-${LOOTODDS_BITNESS}.xll "LootOdds for Excel and WPS")
