# Linking the component for another platform, whose LibreOffice is not here to link with.

# Linux and macOS find LibreOffice's functions in the process as they load the library.
if(NOT WIN32)
  target_link_options(lootodds_calc PRIVATE -s $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
  return()
endif()

add_version_resource(lootodds_calc lootodds_calc.dll "LootOdds for LibreOffice Calc")
if(LOOTODDS_MINGW_NOTICES)
  configure_file(${LOOTODDS_MINGW_NOTICES} ${component_folder}/MinGW-notices.txt COPYONLY)
endif()

# LibreOffice's C interface has the same names on every system, and 64-bit Windows leaves them
# undecorated. So an import library can be made from what the Linux library exports.
function(import_from dll library)
  execute_process(COMMAND nm --dynamic --defined-only ${library} OUTPUT_VARIABLE table)
  string(REGEX MATCHALL " T (rtl|typelib|uno)_[A-Za-z0-9_]+" names "${table}")
  if(NOT names)
    message(FATAL_ERROR "nm found none of LibreOffice's functions in ${library}")
  endif()
  list(TRANSFORM names REPLACE "^ T " "")
  list(JOIN names "\n" names)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${dll})
  file(CONFIGURE OUTPUT ${stem}.def CONTENT "LIBRARY ${dll}.dll\nEXPORTS\n${names}\n")
  add_custom_command(OUTPUT ${stem}.a COMMAND ${CMAKE_DLLTOOL} -d ${stem}.def -l ${stem}.a
                     DEPENDS ${stem}.def VERBATIM)
  target_sources(lootodds_calc PRIVATE ${stem}.a)
  target_link_libraries(lootodds_calc PRIVATE ${stem}.a)
endfunction()

import_from(cppu3 ${UNO_CPPU})
import_from(sal3 ${UNO_SAL})
