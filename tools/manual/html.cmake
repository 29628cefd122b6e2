# Converts the Markdown in DOCS to HTML in MANUAL. Both stand beside samples/, so links to the
# workbooks hold. CMakeLists.txt passes the variables.
cmake_minimum_required(VERSION 3.18)
set(for_contributors architecture.md testing.md) # their links lead into the source

# The anchor that GitHub gives a heading, so that one link serves in both places.
function(anchor_of heading out)
  string(REGEX REPLACE "<[^>]*>|&[a-z]+;" "" words "${heading}")
  string(REGEX REPLACE "[]!-,./:-@[\\^`{-~]|，|。|、|：|；|？|！|（|）|“|”|×" "" words "${words}")
  string(REPLACE " " "-" words "${words}")
  string(TOLOWER "${words}" words)
  set(${out} "${words}" PARENT_SCOPE)
endfunction()

function(convert page out)
  execute_process(COMMAND ${CMARK_GFM} --extension table ${DOCS}/${page} OUTPUT_VARIABLE html
                  ENCODING UTF-8 RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Could not convert ${page}")
  endif()
  while(html MATCHES "<(h[1-6])>([^\n]*)</h[1-6]>")
    set(tag ${CMAKE_MATCH_1})
    set(heading "${CMAKE_MATCH_2}")
    anchor_of("${heading}" anchor)
    string(REPLACE "<${tag}>${heading}</" "<${tag} id=\"${anchor}\">${heading}</" html "${html}")
  endwhile()
  string(REGEX REPLACE "(href=\"[^\":]*)README\\.md" "\\1index.md" html "${html}")
  string(REGEX REPLACE "(href=\"[^\":]*)\\.md([\"#])" "\\1.html\\2" html "${html}")
  string(REPLACE "<!-- raw HTML omitted -->\n" "" html "${html}") # comments
  set(${out} "${html}" PARENT_SCOPE)
endfunction()

function(write_page page)
  convert(${page} BODY)
  string(REGEX MATCH "<h1[^\n]*" TITLE "${BODY}")
  string(REGEX REPLACE "<[^>]*>" "" TITLE "${TITLE}")

  string(REGEX REPLACE "[^/]+$" "" folder ${page})
  string(REGEX REPLACE "[^/]+/" "../" TOP "${folder}")
  set(LANGUAGE en)
  set(HOME ${TOP}index.html)
  if(page MATCHES "^zh-CN/")
    set(LANGUAGE zh-CN)
    set(HOME ${TOP}zh-CN/index.html)
  endif()

  string(REPLACE README.md index.md page ${page})
  string(REGEX REPLACE "\\.md$" ".html" page ${page})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/page.html.in ${MANUAL}/${page} @ONLY)
endfunction()

file(REMOVE_RECURSE ${MANUAL})
file(COPY ${DOCS}/ DESTINATION ${MANUAL} FILES_MATCHING PATTERN *.png)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/manual.css DESTINATION ${MANUAL})
file(GLOB_RECURSE pages RELATIVE ${DOCS} ${DOCS}/*.md)
list(REMOVE_ITEM pages ${for_contributors})
foreach(page IN LISTS pages)
  write_page(${page})
endforeach()
