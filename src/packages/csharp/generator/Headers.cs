// Reads kartwit's public headers, comments included. It knows only the plain C that they are written in, and
// stops at anything else; tests/compat/binding.sh holds the result against a C compiler's view.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

// A field, a parameter, a function, or a pointer to a function.
class Declaration {
    public string Name, Type, Comment;
    public bool Const;
    public int Stars;
    public string Extent;                // of an array
    public List<Declaration> Parameters; // of a function, whose result the other members describe

    public bool IsText => Type == "char" && Stars == 1 && Parameters == null;
}

class Constant {
    public string Name, Value, Comment;
}

// A struct, an enum, or with neither fields nor constants an opaque type.
class Definition {
    public string Name, Comment;
    public List<Declaration> Fields;
    public List<Constant> Constants;

    public bool IsOpaque => Fields == null && Constants == null;
}

class Headers {
    public readonly List<Definition> Types = new List<Definition>();
    public readonly List<Declaration> Functions = new List<Declaration>();
    public readonly List<Declaration> Callbacks = new List<Declaration>();
    public readonly List<Constant> Macros = new List<Constant>();

    const string AnyComment = @"/\*(?:(?!\*/).)*\*/";
    const string Before = @"(?:(?<before>" + AnyComment + @")\n *)?";
    const string After = @"(?: *(?<after>" + AnyComment + "))?";

    static readonly Regex Item = new Regex(@"\G\s*(?:" + Before + "(?:" +
        @"#define (?<macro>KWIT_\w+) (?<value>(?:0x)?[0-9a-f]+u?)\n|" +
        @"typedef struct (?<opaque>\w+) \w+;" + After + "|" +
        @"typedef struct (?<struct>\w+) \{(?<body>.*?)\n\} \w+;|" +
        @"(?:typedef )?enum (?<enum>\w*) ?\{(?<body>.*?)\n\} ?\w*;|" +
        @"typedef (?<callback>[^;{]*);|" +
        @"KWIT_API (?<function>[^;]*);|" +
        @"static inline .*?\n\})|" +
        AnyComment + @"|#[^\n]*|extern ""C"" \{|\})", RegexOptions.Singleline);

    public Definition Find(string name) => Types.Find(type => type.Name == name);

    public void Read(string text) {
        int end = 0;
        foreach (Match match in Item.Matches(text)) {
            end = match.Index + match.Length;
            Add(match);
        }
        string rest = text.Substring(end).Trim();
        if (rest != "")
            throw new FormatException("cannot read: " + rest.Split('\n')[0]);
    }

    void Add(Match match) {
        GroupCollection parts = match.Groups;
        string comment = CommentOf(match), body = parts["body"].Value;
        if (parts["macro"].Success)
            Macros.Add(new Constant { Name = parts["macro"].Value, Value = parts["value"].Value, Comment = comment });
        else if (parts["opaque"].Success && Find(parts["opaque"].Value) == null)
            Types.Add(new Definition { Name = parts["opaque"].Value, Comment = comment });
        else if (parts["struct"].Success)
            Types.Add(new Definition { Name = parts["struct"].Value, Comment = comment, Fields = Fields(body) });
        else if (parts["enum"].Success)
            Types.Add(new Definition { Name = parts["enum"].Value, Comment = comment, Constants = Constants(body) });
        else if (parts["callback"].Success)
            Callbacks.Add(Declare(parts["callback"].Value, comment));
        else if (parts["function"].Success)
            Functions.Add(Declare(parts["function"].Value, comment));
    }

    static string CommentOf(Match match) {
        string both = match.Groups["before"].Value + " " + match.Groups["after"].Value;
        return Regex.Replace(Regex.Replace(both, @"/\*|\*/|\n *\*(?!/)", " "), @"\s+", " ").Trim();
    }

    static List<Constant> Constants(string body) =>
        Regex.Matches(body, Before + @"(?<name>KWIT_\w+) =\s+(?<value>[-\d <]*\d),?" + After, RegexOptions.Singleline)
            .Cast<Match>()
            .Select(m => new Constant { Name = m.Groups["name"].Value, Value = m.Groups["value"].Value, Comment = CommentOf(m) })
            .ToList();

    static List<Declaration> Fields(string body) {
        var fields = new List<Declaration>();
        int end = 0;
        // A comment that heads a group of fields may stand above the first one's own.
        string field = @"\G\s*(?:" + AnyComment + @"\s*)*?" + Before + "(?<field>[^;/]+);" + After;
        foreach (Match match in Regex.Matches(body, field, RegexOptions.Singleline)) {
            end = match.Index + match.Length;
            List<string> names = Split(match.Groups["field"].Value);
            Declaration first = Declare(names[0], CommentOf(match));
            fields.Add(first);
            string type = (first.Const ? "const " : "") + first.Type;
            fields.AddRange(names.Skip(1).Select(name => Declare(type + " " + name, first.Comment)));
        }
        string rest = body.Substring(end).Trim();
        if (rest != "")
            throw new FormatException("cannot read: " + rest.Split('\n')[0]);
        return fields;
    }

    static Declaration Declare(string text, string comment) {
        text = Regex.Replace(text, @"\s+", " ").Trim();
        Match match = Regex.Match(text, @"^(?<const>const )?(?<type>\w+) (?<stars>(?:\*(?:const )?)*) ?" +
                                        @"(?:\(\*(?<name>\w+)\)|(?<name>\w+))(?:\[(?<extent>\w+)\]|\((?<list>.*)\))?$");
        if (!match.Success)
            throw new FormatException("cannot read: " + text);
        GroupCollection parts = match.Groups;
        return new Declaration {
            Name = parts["name"].Value,
            Type = parts["type"].Value,
            Comment = comment,
            Const = parts["const"].Success,
            Stars = parts["stars"].Value.Count(c => c == '*'),
            Extent = parts["extent"].Success ? parts["extent"].Value : null,
            Parameters = parts["list"].Success
                ? Split(parts["list"].Value).Where(p => p != "void").Select(p => Declare(p, "")).ToList()
                : null,
        };
    }

    // At the commas outside brackets.
    static List<string> Split(string text) =>
        Regex.Matches(text, @"(?:[^,()]|\((?:[^()]|\([^()]*\))*\))+").Cast<Match>().Select(m => m.Value).ToList();
}
