# From clang's syntax tree of the public headers, a C program that prints how the compiler lays them out:
#     struct NAME SIZE                 field STRUCT NAME OFFSET SIZE KIND
#     constant NAME VALUE ENUM         function NAME RESULT PARAMETER...
def kind:
    if test("\\[") then "array" elif test("[*]|_fn$") then "pointer" elif test("^(_Bool|bool)") then "bool"
    else ltrimstr("const ") end;
def line($format; $values): "    printf(\"\($format)\\n\"\($values | map(", " + .) | join("")));";

"#include <kartwit/kartwit.h>", "#include <stdio.h>", "int main(void) {",
(.inner[] |
    if .kind == "RecordDecl" and .completeDefinition and (.name // "" | startswith("kwit_")) then
        .name as $type
        | line("struct \($type) %zu"; ["sizeof(\($type))"]),
          (.inner[] | select(.kind == "FieldDecl")
              | line("field \($type) \(.name) %zu %zu \(.type.qualType | kind)";
                     ["offsetof(\($type), \(.name))", "sizeof((\($type) *)0)->\(.name)"]))
    elif .kind == "EnumDecl" then
        (.name // "-") as $type
        | .inner[] | select(.name // "" | startswith("KWIT_")) | line("constant \(.name) %lld \($type)"; ["(long long)\(.name)"])
    elif .kind == "FunctionDecl" and (.name | startswith("kwit_")) and .storageClass != "static" then
        [(.type.qualType | split("(")[0] | rtrimstr(" ")), (.inner[] | select(.kind == "ParmVarDecl") | .type.qualType)] as $types
        | line("function \(.name) \($types | map(kind) | join(" "))"; [])
    else empty end),
($macros | split("\n")[] | select(. != "") | line("constant \(.) %lld -"; ["(long long)\(.)"])),
"}"
