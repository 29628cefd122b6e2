file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(lootodds_core STATIC ${sources})
target_include_directories(lootodds_core PUBLIC ${PROJECT_SOURCE_DIR}/addin)
target_link_libraries(lootodds_core PUBLIC m)

# Each *_kernel.c is compiled a second time for AVX2 and FMA: see kernel.h.
list(FILTER sources INCLUDE REGEX "_kernel\\.c$")
if(LOOTODDS_X86 AND sources)
  add_library(lootodds_avx2 OBJECT ${sources})
  target_include_directories(lootodds_avx2 PRIVATE ${PROJECT_SOURCE_DIR}/addin)
  target_compile_definitions(lootodds_avx2 PRIVATE ODDS_AVX2)
  target_compile_options(lootodds_avx2 PRIVATE -mavx2 -mfma)
  target_precompile_headers(lootodds_avx2 PRIVATE <immintrin.h>)
  if(MINGW)
    # GCC spills 32-byte vectors to a stack that Windows aligns to 16 bytes only.
    target_compile_options(lootodds_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  target_sources(lootodds_core PRIVATE $<TARGET_OBJECTS:lootodds_avx2>)
endif()
