using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Maniple.Interop;

namespace Maniple.Tests
{
    /// <summary>Holds the assembly, as this runtime lays it out, against the C compiler and the native library.</summary>
    internal static class LayoutTests
    {
        private const BindingFlags Members =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static readonly Type[] Types = typeof(World).Assembly.GetTypes();

        public static void StructsHaveTheSizesAndOffsetsOfC()
        {
            string headers = string.Concat(Directory.GetFiles("include/maniple/c").Select(File.ReadAllText));
            var claims = new List<string>();
            var declaration = new Regex(@"^(?:typedef struct maniple_(\w+) \{|MANIPLE_LIST\((\w+),)", RegexOptions.Multiline);
            foreach (Match match in declaration.Matches(headers))
            {
                string name = match.Groups[1].Success ? match.Groups[1].Value : $"{match.Groups[2].Value}_list";
                Type type = Types.Single(each => each.IsValueType && Snake(each.Name) == name);
                claims.Add($"sizeof(maniple_{name}) == {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields(Members))
                {
                    claims.Add($"offsetof(maniple_{name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                    claims.Add($"sizeof(((maniple_{name}*)0)->{field.Name}) == {SizeOf(field.FieldType)}");
                }
            }
            Expect.Equal("", Objections(claims));
        }

        public static void EnumeratorsHaveTheValuesOfC()
        {
            var prefixes = new Dictionary<Type, string> { [typeof(ErrorCode)] = "", [typeof(EventKind)] = "Event" };
            var claims =
                from type in Types
                where type.IsEnum
                from object value in Enum.GetValues(type)
                let name = Snake(prefixes.GetValueOrDefault(type, type.Name) + value).ToUpperInvariant()
                select $"MANIPLE_{name} == {(int)value}";
            Expect.Equal("", Objections(claims.ToList()));
        }

        public static void TheCompilerObjectsToAFalseClaim() =>
            Expect.Contains("maniple_vec3", Objections(new() { "sizeof(maniple_vec3) == 16" }));

        public static void EveryImportIsInTheLibrary()
        {
            MethodInfo[] imports = typeof(Api).GetMethods(Members);
            Expect.True(imports.Length > 0);
            foreach (MethodInfo import in imports) Marshal.Prelink(import);
        }

        public static void EveryCallbackIsStaticAndMarkedForAheadOfTimeCompilers()
        {
            var entries = Types.SelectMany(type => type.GetFields(Members))
                .Where(field => field.IsStatic && field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .Select(field => (Delegate)field.GetValue(null))
                .ToList();
            foreach (Delegate entry in entries)
            {
                Expect.True(entry.Method.IsStatic, entry.Method.Name);
                Expect.Equal(entry.GetType(), entry.Method.GetCustomAttribute<MonoPInvokeCallbackAttribute>()?.DelegateType);
            }
            // A task is the library's own, and the host's allocator is not offered.
            var uncalled = Types.Where(type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .Except(entries.Select(entry => entry.GetType()));
            Expect.Equal("allocate_function release_function task_function",
                string.Join(' ', uncalled.Select(type => type.Name).OrderBy(name => name)));
        }

        public static void TheAssemblyNeedsNothingButNetStandard21() =>
            Expect.Equal("netstandard 2.1.0.0",
                string.Join(", ", typeof(World).Assembly.GetReferencedAssemblies().Select(name => $"{name.Name} {name.Version}")));

        private static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        private static int SizeOf(Type type)
        {
            if (type.IsPointer) return IntPtr.Size;
            return Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
        }

        private static string Objections(List<string> claims)
        {
            Expect.True(claims.Count > 0);
            using var folder = new Folder();
            File.WriteAllLines(folder["claims.c"],
                claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");").Prepend("#include <maniple/maniple.h>"));
            var start = new ProcessStartInfo("cc", $"-fsyntax-only -Iinclude \"{folder["claims.c"]}\"")
            {
                UseShellExecute = false,
                RedirectStandardError = true,
            };
            using Process compiler = Process.Start(start);
            string said = compiler.StandardError.ReadToEnd();
            compiler.WaitForExit();
            return compiler.ExitCode == 0 ? "" : $"cc failed: {said}";
        }
    }
}
