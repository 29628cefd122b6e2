# Replaces those of CMake's rules for macOS that need Apple's tools. See zig.cmake.
set(CMAKE_C_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_SHARED_MODULE_CREATE_C_FLAGS -shared)
set(CMAKE_C_LINK_FLAGS "")
