# GitHub's command line, which `credence run --issue` and `--pr` call. Its tests point it at a server on loopback.
source .ci/lib.sh

once gh micromamba create -q -y -p "$TOOLS/gh" -c conda-forge gh=2
mkdir -p "$TOOLS/bin"
ln -sf "$TOOLS/gh/bin/gh" "$TOOLS/bin/gh"
