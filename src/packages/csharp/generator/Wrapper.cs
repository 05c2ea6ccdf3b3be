// Turns one C function into a method that needs no pointers. The rules follow the API's own conventions:
// - its first parameter is `this`, where the function is named after that type;
// - pointers followed by `count`, `length` or `capacity` are arrays;
// - other pointers are values if const, and otherwise results;
// - a callback is followed by its `user`;
// - a failure throws.
using System.Collections.Generic;
using System.Linq;
using static Names;

class Wrapper {
    const string Returned = "Callbacks.Returned();";
    // Their statuses are answers, not failures.
    static readonly string[] ReturnStatus = {
        "kwit_dump_status", "kwit_race_set_input", "kwit_race_unset_input", "kwit_race_set_target_input",
    };
    // Where NULL means something that no value does.
    static readonly string[] Nullable = { "kwit_binding" };
    static readonly string[] Counts = { "count", "length", "capacity" };
    // What an object goes on using after these calls succeed; see Owner. A new object is `made`.
    static readonly Dictionary<string, string> Uses = new Dictionary<string, string> {
        { "kwit_agents_create", "made?.Use(Basis, desc.behaviour);" },
        { "kwit_agents_set_behaviour", "Use(Basis, PointerOf(behaviour));" },
        { "kwit_learner_create", "made?.Use(Basis, PointerOf(track));" },
        { "kwit_line_create", "made?.Use(Basis, PointerOf(track));" },
        { "kwit_race_create", "made?.Use(Basis, desc.track);" },
        { "kwit_race_add_racer", "{ Use(racer_.Slot, desc.behaviour); UseForGood(desc.line); }" },
        { "kwit_race_remove_racer", "Use(racer.Slot, IntPtr.Zero);" },
        { "kwit_race_set_behaviour", "Use(racer.Slot, PointerOf(behaviour));" },
        { "kwit_race_replace_behaviour", "UseInstead(PointerOf(old), PointerOf(fresh));" },
        { "kwit_race_set_director", "Use(Extra, PointerOf(director));" },
    };

    readonly Headers api;
    readonly Declaration function;
    readonly Definition owner;
    readonly bool throws;
    readonly List<string> parameters = new List<string>(), arguments = new List<string>();
    readonly List<string> before = new List<string>(), pins = new List<string>(), after = new List<string>();
    readonly List<string> arrays = new List<string>();
    string resultType = "void", result, callback;
    bool isStatic = true, hasError;

    // `owner` is the type that gets the method; null for the class Kwit.
    public Wrapper(Headers api, Declaration function, Definition owner) {
        this.api = api;
        this.function = function;
        this.owner = owner;
        throws = function.Type == "kwit_status" && !ReturnStatus.Contains(function.Name);
        for (int i = 0; i < function.Parameters.Count; i++)
            AddParameter(i);
    }

    public IEnumerable<string> Lines() {
        List<string> call = Call();
        string name = Pascal(owner == null ? function.Name : function.Name.Substring(owner.Name.Length));
        yield return $"public {(isStatic ? "static " : "")}{resultType} {name}({string.Join(", ", parameters)}) {{";
        if (result != null)
            after.Add($"return {result};");
        IEnumerable<string> body = call.Concat(after);
        if (pins.Count > 0) {
            pins[pins.Count - 1] += " {";
            body = pins.Concat(body.Select(line => "    " + line)).Concat(new[] { "}" });
        }
        foreach (string line in before.Concat(body))
            yield return "    " + line;
        yield return "}";
    }

    bool IsOpaque(Declaration item) => api.Find(item.Type)?.IsOpaque ?? false;

    bool IsData(Declaration item) => item.Stars == 1 && !item.IsText && !IsOpaque(item) && !IsCallback(item);

    bool IsArray(int index) {
        Declaration next = function.Parameters.Skip(index).FirstOrDefault(item => !IsData(item));
        return IsData(function.Parameters[index]) && next != null && next.Stars == 0 && Counts.Contains(next.Name);
    }

    void AddParameter(int index) {
        Declaration item = function.Parameters[index];
        string name = Camel(item.Name), type = Plain(item);
        if (index == 0 && item.Type == owner?.Name) {
            isStatic = false;
            arguments.Add(owner.IsOpaque ? "Pointer" : "self");
            if (!owner.IsOpaque)
                pins.Add($"fixed ({type}* self = &this)");
        } else if (item.Type == "kwit_error") {
            hasError = true;
            before.Add("Error error;");
            arguments.Add("&error");
        } else if (IsCallback(item)) {
            callback = name;
            string kind = Delegate(owner.Name, item);
            Take($"{kind} {name}", $"{name} == null ? IntPtr.Zero : Trampolines.{kind}");
        } else if (item.Name == "user") {
            AddUser();
        } else if (IsOpaque(item)) {
            Take($"{type} {name}", $"Owner.PointerOf({name})");
        } else if (item.IsText) {
            pins.Add($"fixed (byte* {item.Name}_ = Text.Encode({name}))");
            Take($"string {name}", item.Name + "_");
        } else if (IsArray(index)) {
            string element = type == "void" ? "byte" : type;
            arrays.Add(name);
            pins.Add($"fixed ({element}* {item.Name}_ = {name})");
            Take($"{element}[] {name}", item.Name + "_");
        } else if (item.Stars == 0 && arrays.Count > 0) {
            arguments.Add($"{(type == "int" ? "" : $"({type})")}Marshalling.Count({string.Join(", ", arrays)})");
            arrays.Clear();
        } else {
            AddValue(item, name, type);
        }
    }

    // The library keeps a callback for as long as its object, but for that of an explanation.
    void AddUser() {
        if (function.Name.EndsWith("_explain")) {
            pins.Add($"using (var loan = new Loan({callback}, user))");
            Take("IntPtr user", "(void*)loan.Id");
        } else {
            Take("IntPtr user", $"(void*)Borrow({callback}, user)");
        }
    }

    void AddValue(Declaration item, string name, string type) {
        if (item.Stars == 0 && item.Type == "bool") {
            Take($"bool {name}", $"(byte)({name} ? 1 : 0)");
        } else if (item.Stars == 0) {
            Take($"{type} {name}", name);
        } else if (type == "void") {
            Take($"IntPtr {name}", $"(void*){name}");
        } else if (item.Const && item.Stars == 1 && Nullable.Contains(item.Type)) {
            before.Add($"{type} {item.Name}_ = {name}.GetValueOrDefault();");
            Take($"{type}? {name}", $"{name}.HasValue ? &{item.Name}_ : null");
        } else if (item.Const && item.Stars == 1) {
            foreach (Declaration field in api.Find(item.Type).Fields.Where(IsOpaque))
                before.Add($"Owner.Require<{Plain(field)}>({name}.{Camel(field.Name)});");
            Take($"{type} {name}", "&" + name);
        } else {
            AddResult(item, name, type);
        }
    }

    // The first result is returned, unless the function has an answer of its own.
    void AddResult(Declaration item, string name, string type) {
        string local = item.Name + "_";
        bool sized = api.Functions.Any(other => other.Name == item.Type + "_init");
        string held = item.Stars == 2 ? "byte*" : type;
        before.Add($"{held} {local} = {(sized ? $"Kartwit.{type}.Default" : $"default({held})")};");
        arguments.Add("&" + local);
        Convert(item.Type, item.Stars - 1, ref type, ref local);
        if (throws && result == null) {
            resultType = type;
            result = local;
        } else {
            parameters.Add($"out {type} {name}");
            after.Add($"{name} = {local};");
        }
    }

    void Take(string parameter, string argument) {
        parameters.Add(parameter);
        arguments.Add(argument);
    }

    // From what C gives to what C# expects.
    void Convert(string cType, int stars, ref string type, ref string value) {
        if (cType == "char" && stars == 1) {
            type = "string";
            value = $"Text.Decode({value})";
        } else if (cType == "bool") {
            type = "bool";
            value += " != 0";
        } else if (cType == "size_t") {
            type = "int";
            value = $"checked((int){value}.ToUInt64())";
        } else if (stars == 1 && api.Find(cType).IsOpaque) {
            value = $"{value} == IntPtr.Zero ? null : new {type}({value}, {(function.Const ? "false" : "true")})";
        } else if (stars == 1) {
            value = $"{value} == null ? default({type}) : *{value}";
        }
    }

    List<string> Call() {
        string call = $"Native.{function.Name}({string.Join(", ", arguments)})";
        if (function.Type == "void")
            return new List<string> { call + ";", Returned };
        var lines = new List<string> { $"var answer = {call};" };
        string uses;
        Uses.TryGetValue(function.Name, out uses);
        if (throws) {
            bool remembers = !isStatic && api.Functions.Any(other => other.Name == owner.Name + "_error");
            string error = hasError ? "&error" : remembers ? $"Native.{owner.Name}_error(Pointer)" : "null";
            if (uses != null)
                lines.Add($"if (answer == Kartwit.Status.Ok) {uses}");
            lines.Add(Returned);
            lines.Add($"if (answer != Kartwit.Status.Ok) throw new KartwitException(answer, {error});");
            return lines;
        }
        resultType = Plain(function);
        result = hasError ? "made" : "answer";
        if (hasError) {
            lines.Add($"var made = answer == IntPtr.Zero ? null : new {resultType}(answer, true);");
            if (uses != null)
                lines.Add(uses);
            lines.Add(Returned);
            lines.Add("if (made == null) throw new KartwitException(error.Status, &error);");
        } else {
            lines.Add(Returned);
            Convert(function.Type, function.Stars, ref resultType, ref result);
        }
        return lines;
    }
}
