# GoogleTest, and a C++ compiler.
source .ci/lib.sh

apt_install g++ libgtest-dev
