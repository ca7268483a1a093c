# Cross-compiles for 64-bit ARM Linux with Debian's gcc-aarch64-linux-gnu. GRUE_ARM_ROOT in the
# environment names a folder of unpacked arm64 packages, as scripts/determinism_arm.sh makes.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static) # so that qemu-aarch64 needs no libraries

set(CMAKE_FIND_ROOT_PATH $ENV{GRUE_ARM_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{GRUE_ARM_ROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
