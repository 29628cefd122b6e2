# Part of pack.cmake: puts the samples in STAGE, with the menu that opens them. They are the rows of
# registry/extension/samples.tsv: a file, its English title and its Chinese title.
set(place 100) # items are sorted by their names, as text

# A sample opens as a template, so that saving it asks for a name and an upgrade loses nothing.
string(CONCAT OPEN_SAMPLE ".uno:Open?AsTemplate:bool=true&amp;FrameName:string=_default"
              "&amp;URL:string=vnd.sun.star.extension://org.lootodds.addin/samples/")

macro(add_item menu file title)
  get_filename_component(folder ${STAGE}/samples/${file} DIRECTORY)
  file(COPY ${SOURCE}/samples/${file} DESTINATION ${folder})
  math(EXPR place "${place} + 1")
  string(APPEND ${menu}
         "\n<node oor:name=\"item${place}\" oor:op=\"replace\">\n"
         "  <prop oor:name=\"Title\"><value><![CDATA[${title}]]></value></prop>\n"
         "  <prop oor:name=\"URL\"><value>${OPEN_SAMPLE}${file}</value></prop>\n"
         "</node>")
endmacro()

file(STRINGS ${parts}/samples.tsv rows ENCODING UTF-8)
list(POP_FRONT rows)
foreach(row IN LISTS rows)
  if(NOT row MATCHES "^([^\t]+)\t([^\t]+)\t([^\t]+)$")
    message(FATAL_ERROR "samples.tsv: expected a file and two titles, parted by tabs: ${row}")
  endif()
  add_item(ENGLISH_ITEMS ${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  add_item(CHINESE_ITEMS zh-CN/${CMAKE_MATCH_1} "${CMAKE_MATCH_3}")
endforeach()
file(COPY ${SOURCE}/samples/self-check.xlsx DESTINATION ${STAGE}/samples)
configure_file(${parts}/Addons.xcu.in ${STAGE}/Addons.xcu @ONLY)
