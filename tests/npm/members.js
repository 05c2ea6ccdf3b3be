// Prints what a program can use of the package, from its declarations: each export, and each member of one.
//
//     node members.js INDEX.d.ts

import ts from "typescript";

const [, , path] = process.argv;
const program = ts.createProgram([path], { strict: true, target: ts.ScriptTarget.ES2022, types: [] });
const checker = program.getTypeChecker();

/** Leaves out what is hidden, and what comes from the language's own types, such as Error. */
function isPublic(symbol) {
  const isOwn = (declaration) => !program.isSourceFileDefaultLibrary(declaration.getSourceFile());
  const isHidden = (declaration) =>
    ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  const declarations = symbol.declarations ?? [];
  return !symbol.name.includes("#") && declarations.some(isOwn) && !declarations.some(isHidden);
}

/** The properties of an object, or the words of a union of strings. */
function namesIn(type) {
  if (type.isUnion()) return type.types.flatMap(namesIn);
  if (type.isStringLiteral()) return [JSON.stringify(type.value)];
  return type
    .getProperties()
    .filter(isPublic)
    .map((symbol) => checker.symbolToString(symbol));
}

const lines = new Set();
for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  lines.add(exported.name);
  for (const name of namesIn(checker.getDeclaredTypeOfSymbol(symbol))) lines.add(`${exported.name} ${name}`);
  for (const name of namesIn(checker.getTypeOfSymbol(symbol))) lines.add(`${exported.name} static ${name}`);
}
console.log([...lines].sort().join("\n"));
