# The toolchain for macOS 11 or later on Apple silicon, used as cross-arm64.cmake is.
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(zig_target aarch64-macos.11.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
