# The .NET SDK, which Debian does not have.
source .ci/lib.sh

once dotnet micromamba create -q -y -p "$TOOLS/dotnet" -c conda-forge dotnet-sdk=10.0
mkdir -p "$TOOLS/bin"
cat >"$TOOLS/bin/dotnet" <<SCRIPT
#!/bin/sh
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME="$TOOLS/dotnet/home"
exec "$TOOLS/dotnet/lib/dotnet/dotnet" "\$@"
SCRIPT
chmod +x "$TOOLS/bin/dotnet"
