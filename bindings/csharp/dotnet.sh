# shellcheck shell=bash
# The .NET SDK, for scripts that run at the root of the project.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

# Sets $dotnet, or fails.
find_dotnet() {
  dotnet=${DOTNET:-$(command -v dotnet || true)}
  [[ -z $dotnet ]] || return 0
  dotnet=$PWD/build/dotnet/lib/dotnet/dotnet
  [[ ! -x $dotnet ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "The C# wrapper needs the .NET SDK, 8 or later, which Debian lacks. Put dotnet or micromamba on the PATH." >&2
    return 1
  fi
  echo "Fetching the .NET 8 SDK from conda-forge into build/dotnet" >&2
  # This one brings .NET Standard's reference assemblies, so nothing is needed from NuGet.
  micromamba create --quiet --yes --prefix "$PWD/build/dotnet" --override-channels --channel conda-forge dotnet-sdk=8
}

# build_csharp PROJECT: into build/csharp/bin.
build_csharp() {
  "$dotnet" build "bindings/csharp/$1" --configuration Release --disable-build-servers --verbosity quiet -warnaserror
}
