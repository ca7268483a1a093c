# Cross-compiles for 64-bit Windows with Debian's gcc-mingw-w64-x86-64-win32. GRUE_WINDOWS_ROOT in the
# environment names a folder with libyaml and the rest, as scripts/windows_libraries.sh makes.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)

set(CMAKE_FIND_ROOT_PATH $ENV{GRUE_WINDOWS_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{GRUE_WINDOWS_ROOT}/lib/pkgconfig)
