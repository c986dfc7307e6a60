# What the tests of transcripts need.
source .ci/lib.sh

command -v zstd >/dev/null || apt_install zstd
