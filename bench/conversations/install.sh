# The task runners that the benchmark of conversations puts tests behind. Run it from the repository's root.
source .ci/lib.sh

micromamba create -q -y -p "$TOOLS/wrappers" -c conda-forge mise just go-task
GOBIN="$TOOLS/wrappers/bin" go install gotest.tools/gotestsum@v1.13.0
