# Compiler settings for every target.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(LOOTODDS_WERROR)
  add_compile_options(-Werror)
endif()

# What ships never aborts. The builds for tests and fuzzers assert their invariants.
if(NOT LOOTODDS_TESTS AND NOT LOOTODDS_FUZZ)
  add_compile_definitions(NDEBUG)
endif()

# A fused multiply-add rounds differently. It happens only where the source asks for one, so that
# double-double arithmetic holds and SIM gives the same bits on every platform.
add_compile_options(-ffp-contract=off -fno-math-errno)

# zig's runtime lacks the __cpu_model by which AVX2 is detected: the library would link, and never
# load. So its Intel Macs take the portable path.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86|x86)$" AND NOT zig_target)
  set(LOOTODDS_X86 ON)
  add_compile_definitions(ODDS_HAS_AVX2)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    add_compile_options(-msse2 -mfpmath=sse -mstackrealign)
  endif()
endif()

# A sanitizer's report needs only the line numbers.
if(LOOTODDS_SANITIZE)
  add_compile_options(-fsanitize=${LOOTODDS_SANITIZE} -fno-sanitize-recover=all -g1 -O1
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LOOTODDS_SANITIZE})
endif()
if(LOOTODDS_SANITIZE STREQUAL thread)
  add_compile_options(-O0) # its one test is short beside its build
endif()
