// What each C name and type is called in C#.
using System.Collections.Generic;
using System.Linq;

static class Names {
    static readonly Dictionary<string, string> Scalars = new Dictionary<string, string> {
        { "void", "void" }, { "bool", "byte" }, { "char", "byte" }, { "float", "float" }, { "double", "double" },
        { "int8_t", "sbyte" }, { "uint8_t", "byte" }, { "int32_t", "int" }, { "uint32_t", "uint" },
        { "int64_t", "long" }, { "uint64_t", "ulong" }, { "size_t", "UIntPtr" },
    };
    static readonly string[] Keywords = { "event", "object", "params", "base", "in", "out", "ref", "lock", "string" };

    // kwit_race_desc is RaceDesc. A word that starts with a digit goes last: 2D_SCREEN is Screen2d.
    public static string Pascal(string name) {
        List<string> words = name.ToLowerInvariant().Split('_').Where(word => word != "kwit" && word != "").ToList();
        if (char.IsDigit(words[0][0]))
            words = words.Skip(1).Concat(words.Take(1)).ToList();
        return string.Concat(words.Select(word => char.ToUpperInvariant(word[0]) + word.Substring(1)));
    }

    public static string Camel(string name) {
        string pascal = Pascal(name);
        return (Keywords.Contains(name) ? "@" : "") + char.ToLowerInvariant(pascal[0]) + pascal.Substring(1);
    }

    // The type itself, without its stars, as it lies in memory.
    public static string Plain(Declaration item) => Scalars.ContainsKey(item.Type) ? Scalars[item.Type] : Pascal(item.Type);

    public static bool IsCallback(Declaration item) => item.Parameters != null || item.Type.EndsWith("_fn");

    // The delegate for a callback that is a field or a parameter of `owner`.
    public static string Delegate(string owner, Declaration callback) =>
        Pascal(callback.Parameters == null ? callback.Type : owner + "_" + callback.Name + "_fn");

    // The words that all of an enum's constants start with.
    public static string SharedPrefix(List<Constant> constants) {
        string prefix = constants[0].Name;
        while (!prefix.EndsWith("_") || !constants.All(constant => constant.Name.StartsWith(prefix)))
            prefix = prefix.Substring(0, prefix.Length - 1);
        return prefix;
    }
}
