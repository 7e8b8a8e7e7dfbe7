using Maniple.Interop;

namespace Maniple
{
    /// <summary>The native library that has been loaded.</summary>
    public static unsafe class Library
    {
        public static string Version => Utf8.Read(Api.maniple_version());

        /// <summary>Rises with each release in which the same calls may give another hash.</summary>
        public static uint SimulationVersion => Api.maniple_simulation_version();
    }
}
