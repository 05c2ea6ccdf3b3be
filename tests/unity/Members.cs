// Prints what a game's code and scenes can use of an assembly: its public types and members, with their signatures.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

static class Members {
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static void Main(string[] paths) {
        IEnumerable<string> lines = Assembly.LoadFrom(paths[0]).GetExportedTypes()
            .Where(type => !type.IsDefined(typeof(CompilerGeneratedAttribute))).SelectMany(Describe);
        foreach (string line in lines.Distinct().OrderBy(line => line, StringComparer.Ordinal))
            Console.WriteLine(line.Replace("Kartwit.", "").Replace("System.", ""));
    }

    // A property is listed as its accessors, so that it may gain one.
    static IEnumerable<string> Describe(Type type) {
        yield return type.FullName;
        // Scenes store the value of an enum.
        foreach (FieldInfo field in type.GetFields(Own).Where(field => !field.IsSpecialName))
            yield return type.IsEnum ? $"{type}: {field.Name} = {field.GetRawConstantValue()}" : $"{type}: {field}";
        IEnumerable<MethodBase> methods = type.IsSubclassOf(typeof(Delegate))
            ? new MethodBase[] { type.GetMethod("Invoke") }
            : type.GetMethods(Own).Concat<MethodBase>(type.GetConstructors(Own));
        foreach (MethodBase method in methods)
            yield return $"{type}: {method}";
    }
}
