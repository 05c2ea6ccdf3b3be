// Holds the binding against what a C compiler made of the headers (layout.jq), in both directions.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Kartwit;

static class Layout {
    const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Type[] Types = typeof(Native).Assembly.GetExportedTypes();
    static readonly Dictionary<string, Type> Scalars = new Dictionary<string, Type> {
        { "void", typeof(void) }, { "bool", typeof(byte) }, { "float", typeof(float) }, { "double", typeof(double) },
        { "int32_t", typeof(int) }, { "uint32_t", typeof(uint) }, { "int64_t", typeof(long) },
        { "uint64_t", typeof(ulong) }, { "size_t", typeof(UIntPtr) },
    };

    static string Plain(string name) => name.ToLowerInvariant().Replace("kwit_", "").Replace("_", "");

    static Type TypeOf(string name) => Types.Single(type => Plain(type.Name) == Plain(name));

    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static bool IsKind(Type type, string kind) {
        if (kind == "pointer")
            return type.IsPointer || type == typeof(IntPtr) || type == typeof(Text);
        if (type.IsDefined(typeof(FlagsAttribute), false))
            return kind == "uint32_t";
        return kind == "array" || type == (Scalars.ContainsKey(kind) ? Scalars[kind] : TypeOf(kind));
    }

    static bool FieldHolds(string[] words) {
        Type type = TypeOf(words[1]);
        string name = Plain(words[1]) == words[2] ? "value" : Plain(words[2]);
        FieldInfo field = type.GetFields(AnyField).Single(each => Plain(each.Name) == name);
        return (int)Marshal.OffsetOf(type, field.Name) == int.Parse(words[3]) &&
               SizeOf(field.FieldType) == int.Parse(words[4]) && IsKind(field.FieldType, words[5]);
    }

    static IEnumerable<FieldInfo> Constants() =>
        Types.Where(type => type.IsEnum || type == typeof(Kwit)).SelectMany(type => type.GetFields()).Where(field => field.IsLiteral);

    // C# drops the words that an enum's constants share.
    static bool ConstantHolds(string[] words) {
        string name = Plain(words[1].Replace("2D_SCREEN", "SCREEN_2D"));
        FieldInfo constant = Constants()
            .Where(field => words[3] == "-" ? field.DeclaringType == typeof(Kwit) || field.DeclaringType.IsDefined(typeof(FlagsAttribute), false)
                                            : field.DeclaringType == TypeOf(words[3]))
            .Where(field => name.EndsWith(Plain(field.Name))).OrderBy(field => field.Name.Length).Last();
        return Convert.ToInt64(constant.GetRawConstantValue()) == long.Parse(words[2]);
    }

    static bool FunctionHolds(string[] words) {
        MethodInfo method = typeof(Native).GetMethod(words[1]);
        Marshal.Prelink(method);
        Type[] types = new[] { method.ReturnType }.Concat(method.GetParameters().Select(p => p.ParameterType)).ToArray();
        return types.Length == words.Length - 2 && types.Zip(words.Skip(2), IsKind).All(same => same);
    }

    static bool Holds(string[] words) {
        try {
            switch (words[0]) {
            case "struct": return SizeOf(TypeOf(words[1])) == int.Parse(words[2]);
            case "field": return FieldHolds(words);
            case "constant": return ConstantHolds(words);
            default: return FunctionHolds(words);
            }
        } catch (Exception) { // the binding or the library has no such name
            return false;
        }
    }

    public static IEnumerable<string> Faults(string[] lines) {
        string[][] facts = lines.Select(line => line.Split(' ')).ToArray();
        foreach (string[] words in facts.Where(words => !Holds(words)))
            yield return "the binding differs: " + string.Join(" ", words);
        var counts = new Dictionary<string, int> {
            { "function", typeof(Native).GetMethods().Count(method => method.IsStatic) },
            { "constant", Constants().Count() },
            { "field", facts.Where(words => words[0] == "struct" && Holds(words)).Sum(words => TypeOf(words[1]).GetFields(AnyField).Length) },
        };
        foreach (var count in counts.Where(count => count.Value != facts.Count(words => words[0] == count.Key)))
            yield return $"the binding has another number of {count.Key}s than the headers";
    }
}
