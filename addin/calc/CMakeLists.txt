# The UNO component, and lootodds.oxt (target `oxt`) in the top build folder.
option(LOOTODDS_REQUIRE_CALC "Fail, rather than leave the .oxt out, without the SDK" OFF)
set(LOOTODDS_WINDOWS_COMPONENT "" CACHE FILEPATH "A lootodds_calc.dll for windows_x86_64, to add")

if(LOOTODDS_SANITIZE OR NOT TARGET lootodds_sheet)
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
if(CMAKE_CROSSCOMPILING)
  include(cross.cmake)
  return()
endif()

add_library(lootodds_calc MODULE ${sources})
target_include_directories(lootodds_calc SYSTEM PRIVATE ${UNO_INCLUDE})
target_compile_definitions(lootodds_calc PRIVATE ${sdk_system})
target_link_libraries(lootodds_calc PRIVATE lootodds_sheet ${UNO_CPPU} ${UNO_SAL})
fit_to_platform(lootodds_calc)
# LibreOffice has loaded its own libraries already, wherever it keeps them.
set_target_properties(lootodds_calc PROPERTIES PREFIX "" SKIP_BUILD_RPATH ON)
if(APPLE)
  set_target_properties(lootodds_calc PROPERTIES SUFFIX .dylib)
else()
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
file(GLOB catalogue CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/registry/*.xml)
list(APPEND contents ${catalogue})

function(pack extension windows_component)
  get_filename_component(name ${extension} NAME_WE)
  add_custom_command(
    OUTPUT ${extension}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
            -DGENERATED=${LOOTODDS_GENERATED} -DTYPES=${types} -DPLATFORM=${sdk_platform}
            -DCOMPONENT=$<TARGET_FILE:lootodds_calc> -DWINDOWS_COMPONENT=${windows_component}
            -DSTAGE=${CMAKE_CURRENT_BINARY_DIR}/stage/${name} -DOUTPUT=${extension}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
    DEPENDS lootodds_calc ${types} ${LOOTODDS_GENERATED}/CalcAddIns.xcu ${contents} pack.cmake
            menu.cmake ${PROJECT_SOURCE_DIR}/LICENSE ${windows_component}
    COMMENT "Packing ${name}.oxt"
    VERBATIM)
endfunction()

pack(${PROJECT_BINARY_DIR}/lootodds.oxt "")
add_custom_target(oxt ALL DEPENDS ${PROJECT_BINARY_DIR}/lootodds.oxt)

# The one that ships is a file apart, so that the plain one never waits for a cross build.
if(LOOTODDS_WINDOWS_COMPONENT)
  pack(${PROJECT_BINARY_DIR}/with-windows.oxt ${LOOTODDS_WINDOWS_COMPONENT})
  add_custom_target(oxt_with_windows DEPENDS ${PROJECT_BINARY_DIR}/with-windows.oxt)
  add_dependencies(oxt_with_windows oxt)
endif()
