# The toolchain for macOS 10.13 or later on Intel, used as cross-arm64.cmake is.
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(zig_target x86_64-macos.10.13)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
