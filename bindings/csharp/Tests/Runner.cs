using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Reflection;

namespace Maniple.Tests
{
    /// <summary>
    /// Runs each public method of each class named *Tests, or those whose names hold the argument. The usual
    /// frameworks need NuGet, and this one build must run on both Mono and .NET. Run it from the project's root.
    /// </summary>
    internal static class Runner
    {
        private static int Main(string[] arguments)
        {
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Select(method => (Name: $"{method.DeclaringType.Name}.{method.Name}", Method: method))
                .Where(test => arguments.All(test.Name.Contains))
                .ToList();
            int passed = 0;
            foreach ((string name, MethodInfo method) in tests)
            {
                try
                {
                    method.Invoke(null, null);
                    passed++;
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {name}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{passed} of {tests.Count} tests passed");
            return passed > 0 && passed == tests.Count ? 0 : 1;
        }
    }

    internal static class Expect
    {
        internal static void True([DoesNotReturnIf(false)] bool holds, string detail = "it does not hold")
        {
            if (!holds) throw new InvalidOperationException(detail);
        }

        internal static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, but it is {actual}");

        internal static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual) =>
            True(expected.SequenceEqual(actual), $"expected {string.Join(", ", expected)}, but it is {string.Join(", ", actual)}");

        internal static void Near(Vec3 expected, Vec3 actual, float within) =>
            True(System.Numerics.Vector3.Distance(expected, actual) <= within, $"expected {expected}, but it is {actual}");

        internal static void Contains(string part, string text) => True(text.Contains(part), $"no \"{part}\" in \"{text}\"");

        internal static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        internal static string Fails(ErrorCode code, Action action)
        {
            var failure = Throws<ManipleException>(action);
            Equal(code, failure.Code);
            return failure.Message;
        }
    }
}
