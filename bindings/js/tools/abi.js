// Reads abut.h, and gives TypeScript for its constants, its structs' layouts in wasm32 and its functions.

const SIZES = new Map([
  ["bool", 1],
  ["char", 1],
  ["int32_t", 4],
  ["uint32_t", 4],
  ["double", 8],
  ["uint64_t", 8],
]);

/** @param {string} header */
export function abiOf(header) {
  const code = header.replace(/\/\/.*|^#.*/gm, "");
  const constants = new Map(
    [...code.matchAll(/\bABUT_(\w+) = (\w+)/g)].map(([, name, value]) => [name, value]),
  );
  const lines = ["// Made from include/abut/abut.h by tools/abi.js.", "export const enum C {"];
  lines.push(...[...constants].map(([name, value]) => `  ${name} = ${value},`), "}");

  const types = new Map([...SIZES].map(([name, size]) => [name, { size, alignment: size }]));
  const pointer = { size: 4, alignment: 4 };
  const typeOf = (name = "") => {
    const type = name.endsWith("*") ? pointer : types.get(name);
    if (!type) throw new Error(`abut.h: the type "${name}" is unknown`);
    return type;
  };
  for (const [, type, name = ""] of code.matchAll(/typedef (\w+) (\w+);/g)) types.set(name, typeOf(type));
  for (const [, name = ""] of code.matchAll(/typedef \w+ \(\*(\w+)\)/g)) types.set(name, pointer);

  for (const [, struct = "", members = ""] of code.matchAll(/typedef struct abut_(\w+) \{([^}]*)\}/g)) {
    let size = 0;
    let alignment = 1;
    const align = (to = alignment) => (size = Math.ceil(size / to) * to);
    lines.push(`export const enum ${struct} {`);
    for (const [, typeName, names = ""] of members.matchAll(/(?:const )?(\w+\*?) ([^;]+);/g)) {
      const type = typeOf(typeName);
      alignment = Math.max(alignment, type.alignment);
      for (const [, name, length = "1"] of names.matchAll(/(\w+)(?:\[(?:ABUT_)?(\w+)\])?/g)) {
        lines.push(`  ${name} = ${align(type.alignment)},`);
        size += type.size * Number(constants.get(length) ?? length);
      }
    }
    lines.push(`  sizeof = ${align()},`, "}");
    types.set(`abut_${struct}`, { size, alignment });
  }

  const value = (type = "") => (type === "void" ? type : type === "uint64_t" ? "bigint" : "number");
  lines.push("export interface Functions {");
  for (const [, result, name, list = ""] of code.matchAll(/ABUT_API ([\w *]+) (\w+)\(([^)]*)\);/g)) {
    const parameters = [...list.matchAll(/(\S+) (\w+)\s*(?:,|$)/g)].map(
      ([, type, each]) => `${each}: ${value(type)}`,
    );
    lines.push(`  ${name}: (${parameters.join(", ")}) => ${value(result)};`);
  }
  return [...lines, "}", ""].join("\n");
}
