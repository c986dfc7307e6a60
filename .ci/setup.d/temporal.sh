# The Temporal CLI, whose `server start-dev` is a real server.
source .ci/lib.sh

once temporal micromamba create -q -y -p "$TOOLS/temporal" -c conda-forge temporalio-cli=1.7.0
mkdir -p "$TOOLS/bin"
ln -sf "$TOOLS/temporal/bin/temporal" "$TOOLS/bin/temporal"
