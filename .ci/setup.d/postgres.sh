# PostgreSQL with pgvector. Tests start and stop their own servers from this build.
source .ci/lib.sh

once postgres micromamba create -q -y -p "$TOOLS/postgres" -c conda-forge "postgresql=17" pgvector
