# docs/ as HTML, in manual/ of the top build folder (target `html_manual`), for the .oxt and the zip.
find_program(CMARK_GFM cmark-gfm)
if(NOT CMARK_GFM)
  message(STATUS "Without cmark-gfm, the .oxt will hold no manual.")
  return()
endif()

set(docs ${PROJECT_SOURCE_DIR}/docs)
set(manual ${PROJECT_BINARY_DIR}/manual)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${docs}/*.md ${docs}/*.png)

add_custom_command(
  OUTPUT ${manual}/index.html
  COMMAND ${CMAKE_COMMAND} -DCMARK_GFM=${CMARK_GFM} -DDOCS=${docs} -DMANUAL=${manual}
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/html.cmake
  DEPENDS ${sources} html.cmake page.html.in manual.css
  COMMENT "Converting the manual"
  VERBATIM)
add_custom_target(html_manual DEPENDS ${manual}/index.html)

set(LOOTODDS_MANUAL ${manual} PARENT_SCOPE)
set(LOOTODDS_MANUAL_DEPENDS html_manual ${manual}/index.html PARENT_SCOPE)
