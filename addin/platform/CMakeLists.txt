# What a shipped binary needs because of its platform's C library. The linker's --wrap=NAME sends
# each call of NAME to __wrap_NAME, so the rest of the source knows nothing of it.
include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ stdio.h LOOTODDS_GLIBC)

function(wrap_calls target source)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source})
  list(TRANSFORM ARGN PREPEND LINKER:--wrap= OUTPUT_VARIABLE options)
  target_link_options(${target} PRIVATE ${options})
endfunction()

# The version that glibc's symbols had when it first supported the processor.
if(LOOTODDS_GLIBC AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT LOOTODDS_SANITIZE
   AND NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-static|-flto" AND NOT CMAKE_C_FLAGS MATCHES -flto)
  if(LOOTODDS_X86)
    set(LOOTODDS_FIRST_GLIBC GLIBC_2.2.5 PARENT_SCOPE)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(LOOTODDS_FIRST_GLIBC GLIBC_2.17 PARENT_SCOPE)
  endif()
endif()

function(fit_to_platform target)
  get_target_property(type ${target} TYPE)
  if(MINGW)
    wrap_calls(${target} mingw_pow.c pow)
  elseif(LOOTODDS_FIRST_GLIBC)
    target_compile_definitions(${target} PRIVATE FIRST_GLIBC="${LOOTODDS_FIRST_GLIBC}")
    wrap_calls(${target} glibc_math.c exp exp2 fmod hypot log log2 pow)
    if(type STREQUAL EXECUTABLE)
      wrap_calls(${target} glibc_start.c __libc_start_main)
    endif()
  endif()
endfunction()
