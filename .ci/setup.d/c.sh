# CMake, with CTest, and a C compiler.
source .ci/lib.sh

apt_install cmake gcc make
