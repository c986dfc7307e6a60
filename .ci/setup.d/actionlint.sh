# actionlint, which checks the GitHub Action and the workflow in docs/ci.md.
source .ci/lib.sh

once actionlint micromamba create -q -y -p "$TOOLS/actionlint" -c conda-forge actionlint=1.7.12
mkdir -p "$TOOLS/bin"
ln -sf "$TOOLS/actionlint/bin/actionlint" "$TOOLS/bin/actionlint"
