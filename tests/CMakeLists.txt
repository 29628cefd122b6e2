# Each test_*.c under core/ and sheet/ is a program. The other sources beside them are oracles.
find_package(PkgConfig REQUIRED)
pkg_check_modules(oracles REQUIRED IMPORTED_TARGET cunit mpfr gmp)

file(GLOB_RECURSE support CONFIGURE_DEPENDS support/*.c core/*.c)
list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC lootodds_core PkgConfig::oracles)

function(add_test_programs folder)
  file(GLOB_RECURSE programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/test_*.c)
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE "test_" "${folder}_" name ${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN} test_support)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

add_test_programs(core)
foreach(part cli platform sheet tools faults)
  add_subdirectory(${part})
endforeach()

# The documented limits, at their full size, would take minutes under a sanitizer.
if(NOT LOOTODDS_SANITIZE)
  add_test_programs(limits sheet_support)
endif()
