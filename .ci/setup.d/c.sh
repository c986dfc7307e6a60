# CMake, with CTest, Automake, and a C compiler.
source .ci/lib.sh

apt_install cmake gcc make autoconf automake
