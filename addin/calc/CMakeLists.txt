# The UNO component, and lootodds.oxt (target `oxt`) in the top build folder.
option(LOOTODDS_REQUIRE_CALC "Fail, rather than leave the .oxt out, without the SDK" OFF)
set(LOOTODDS_OTHER_COMPONENTS "" CACHE STRING "Cross-built components, for all-platforms.oxt")

if(LOOTODDS_SANITIZE OR NOT TARGET lootodds_sheet OR LOOTODDS_BITNESS STREQUAL x86)
  return()
endif()

include(sdk.cmake)
if(NOT sdk_found)
  set(level STATUS)
  if(LOOTODDS_REQUIRE_CALC)
    set(level FATAL_ERROR)
  endif()
  message(${level} "The .oxt needs LibreOffice's SDK (on Debian, libreoffice-dev). "
                   "If it is installed, set OO_SDK_HOME and OFFICE_HOME.")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(lootodds_calc MODULE ${sources})
target_include_directories(lootodds_calc SYSTEM PRIVATE ${UNO_INCLUDE})
target_link_libraries(lootodds_calc PRIVATE lootodds_sheet)
fit_to_platform(lootodds_calc)

# The folder is named for the platform, as it will be in the extension. LibreOffice has loaded its
# own libraries already, wherever it keeps them, so the component needs no path to them.
set(component_folder ${PROJECT_BINARY_DIR}/component/${sdk_platform})
set_target_properties(lootodds_calc PROPERTIES PREFIX "" SKIP_BUILD_RPATH ON
                                               LIBRARY_OUTPUT_DIRECTORY ${component_folder})
if(APPLE)
  set_target_properties(lootodds_calc PROPERTIES SUFFIX .dylib)
endif()
if(NOT WIN32)
  target_compile_definitions(lootodds_calc PRIVATE ${sdk_system})
endif()

if(CMAKE_CROSSCOMPILING)
  include(cross.cmake)
  return()
endif()

target_link_libraries(lootodds_calc PRIVATE ${UNO_CPPU} ${UNO_SAL})
if(NOT APPLE)
  target_link_options(lootodds_calc PRIVATE LINKER:--no-undefined LINKER:--as-needed)
endif()

set(types ${CMAKE_CURRENT_BINARY_DIR}/lootodds.rdb)
add_custom_command(
  OUTPUT ${types}
  COMMAND ${UNOIDL_WRITE} ${UNO_TYPES} ${LOOTODDS_GENERATED}/XLootOdds.idl ${types}
  DEPENDS lootodds_generated ${LOOTODDS_GENERATED}/XLootOdds.idl
  VERBATIM)

file(GLOB_RECURSE contents CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/registry/extension/*
     ${PROJECT_SOURCE_DIR}/samples/*.xlsx ${PROJECT_SOURCE_DIR}/samples/*.ods)
list(APPEND contents ${LOOTODDS_MANUAL_DEPENDS})

# Any further arguments are components for other platforms.
function(pack extension)
  get_filename_component(name ${extension} NAME_WE)
  add_custom_command(
    OUTPUT ${extension}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
            -DGENERATED=${LOOTODDS_GENERATED} -DTYPES=${types} -DMANUAL=${LOOTODDS_MANUAL}
            -DCOMPONENT=$<TARGET_FILE:lootodds_calc> "-DOTHER_COMPONENTS=${ARGN}"
            -DSTAGE=${CMAKE_CURRENT_BINARY_DIR}/stage/${name} -DOUTPUT=${extension}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
    DEPENDS lootodds_calc ${types} ${LOOTODDS_GENERATED}/CalcAddIns.xcu ${contents} pack.cmake
            menu.cmake ${PROJECT_SOURCE_DIR}/LICENSE ${ARGN}
    COMMENT "Packing ${name}.oxt"
    VERBATIM)
endfunction()

pack(${PROJECT_BINARY_DIR}/lootodds.oxt)
add_custom_target(oxt ALL DEPENDS ${PROJECT_BINARY_DIR}/lootodds.oxt)

# The one that ships is a file apart, so that the plain one never waits for a cross build.
if(LOOTODDS_OTHER_COMPONENTS)
  pack(${PROJECT_BINARY_DIR}/all-platforms.oxt ${LOOTODDS_OTHER_COMPONENTS})
  add_custom_target(oxt_for_all_platforms DEPENDS ${PROJECT_BINARY_DIR}/all-platforms.oxt)
  add_dependencies(oxt_for_all_platforms oxt)
endif()
