# Each bench_*.c is a program, linked with the harness and the peers beside it.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET gsl mpfr gmp)

file(GLOB support CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER support EXCLUDE REGEX "/bench_[^/]*$")
add_library(bench_support STATIC ${support} ../core/dist/hyper_oracle.c)
target_include_directories(bench_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(bench_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench_support PUBLIC lootodds_sheet PkgConfig::peers Rmath)

file(GLOB programs CONFIGURE_DEPENDS bench_*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE bench_support)
endforeach()

# For bench_calc.py: a Calc component whose functions do nothing.
if(TARGET lootodds_calc)
  set(host ${PROJECT_SOURCE_DIR}/addin/calc)
  get_target_property(component lootodds_calc SOURCES)
  add_library(idle_calc MODULE idle/idle.c ${component})
  set_source_files_properties(
    idle/idle.c ${host}/functions.c
    PROPERTIES COMPILE_DEFINITIONS "sheet_evaluate=idle_evaluate;calc_read_argument=idle_read")
  target_include_directories(idle_calc SYSTEM PRIVATE ${UNO_INCLUDE})
  target_compile_definitions(idle_calc PRIVATE $<TARGET_PROPERTY:lootodds_calc,COMPILE_DEFINITIONS>)
  target_link_libraries(idle_calc PRIVATE lootodds_sheet ${UNO_CPPU} ${UNO_SAL})
  set_target_properties(idle_calc PROPERTIES PREFIX "" SKIP_BUILD_RPATH ON)
endif()
