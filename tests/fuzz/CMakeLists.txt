# Each fuzz_*.c is a libFuzzer program. tools/commands/fuzz.sh builds and runs them.
file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE laws lootodds_registry)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

add_library(laws STATIC laws.c)
target_include_directories(laws PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(laws PUBLIC lootodds_sheet)
