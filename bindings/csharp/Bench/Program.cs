using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Maniple.Bench
{
    /// <summary>The arguments of one call.</summary>
    internal sealed class Arguments
    {
        private readonly float[] numbers;

        internal Arguments(string line)
        {
            string[] parts = line.Split('\t', 2);
            string[] words = parts[0].Split(' ');
            Name = words[0];
            numbers = words.Skip(1).Select(word => float.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            Path = parts.Length > 1 ? parts[1] : "";
        }

        internal string Name { get; }
        internal string Path { get; }
        internal float this[int place] => numbers[place];

        internal int Whole(int place) => (int)numbers[place];
        internal Vec3 At(int place) => new(numbers[place], numbers[place + 1], numbers[place + 2]);
        internal Volume Volume() => new() { At = At(0), Facing = At(3), Length = this[6], Width = this[7], Height = this[8] };
    }

    /// <summary>Plays a script of the benchmark of every feature. bench/features/README.md has the format.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            CompileAhead(typeof(World).Assembly);
            CompileAhead(typeof(Program).Assembly);
            using var player = new Player();
            Arguments[] script = File.ReadLines(arguments[0]).Select(line => new Arguments(line)).ToArray();
            Dictionary<string, Action<Arguments>> known = player.Calls();
            if (script.FirstOrDefault(call => !known.ContainsKey(call.Name)) is Arguments unknown)
            {
                Console.WriteLine($"lacks {unknown.Name}");
                return 0;
            }
            Action<Arguments>[] calls = script.Select(call => known[call.Name]).ToArray();
            try
            {
                for (int i = 0; i < calls.Length; i++) calls[i](script[i]);
            }
            catch (ManipleException failure)
            {
                Console.WriteLine(failure.Message);
                return 1;
            }
            Console.Write(player.Printed);
            return 0;
        }

        /// <summary>Keeps most of the JIT compiler's time out of the first lap of each row.</summary>
        private static void CompileAhead(System.Reflection.Assembly assembly)
        {
            const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
                BindingFlags.Static | BindingFlags.DeclaredOnly;
            foreach (Type type in assembly.GetTypes().Where(type => !type.IsSubclassOf(typeof(Delegate))))
            {
                foreach (MethodBase method in type.GetMethods(All).Concat<MethodBase>(type.GetConstructors(All)))
                {
                    if (method.IsAbstract || method.ContainsGenericParameters) continue;
                    if (method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)) Marshal.Prelink((MethodInfo)method);
                    else RuntimeHelpers.PrepareMethod(method.MethodHandle);
                }
            }
        }
    }
}
