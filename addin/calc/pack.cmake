# Lays the extension out in STAGE, and zips it as OUTPUT. CMakeLists.txt passes the variables.
set(parts ${SOURCE}/registry/extension)
file(REMOVE_RECURSE ${STAGE})
file(COPY ${TYPES} ${GENERATED}/CalcAddIns.xcu ${SOURCE}/LICENSE ${parts}/description-en.txt
          ${parts}/description-zh-CN.txt DESTINATION ${STAGE})
if(MANUAL)
  file(COPY ${MANUAL} DESTINATION ${STAGE})
endif()

# LibreOffice passes over a manifest's entries for other platforms, so one file serves them all.
# A component's folder is named for its platform, and holds any notices that go with it.
foreach(component ${COMPONENT} ${OTHER_COMPONENTS})
  get_filename_component(LIBRARY ${component} NAME)
  get_filename_component(folder ${component} DIRECTORY)
  get_filename_component(platform ${folder} NAME)
  file(COPY ${folder} DESTINATION ${STAGE})
  configure_file(${parts}/lootodds.components.in ${STAGE}/${platform}/lootodds.components @ONLY)
  list(APPEND platforms ${platform})
  string(APPEND COMPONENT_ENTRIES
         "\n  <manifest:file-entry manifest:full-path=\"${platform}/lootodds.components\"\n"
         "    manifest:media-type=\"application/vnd.sun.star.uno-components;platform=${platform}\"/>")
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/menu.cmake)
list(JOIN platforms , PLATFORMS)
configure_file(${parts}/description.xml.in ${STAGE}/description.xml @ONLY)
configure_file(${parts}/manifest.xml.in ${STAGE}/META-INF/manifest.xml @ONLY)

file(GLOB_RECURSE files RELATIVE ${STAGE} ${STAGE}/*)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${OUTPUT} --format=zip -- ${files}
                WORKING_DIRECTORY ${STAGE} RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Could not write ${OUTPUT}")
endif()
