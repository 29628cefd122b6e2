# What the toolchains for macOS share. zig compiles and links for it with no SDK of Apple's.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_C_COMPILER zig cc -target ${zig_target})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# The system's ar cannot index Mach-O objects. Nothing is installed, so no name is ever changed.
set(CMAKE_USER_MAKE_RULES_OVERRIDE_C ${CMAKE_CURRENT_LIST_DIR}/zig-rules.cmake)
set(CMAKE_INSTALL_NAME_TOOL false)

# zig is whichever release is on PATH, and a new warning of its clang must not stop a package.
set(LOOTODDS_WERROR OFF)
