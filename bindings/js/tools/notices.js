// The licences of the code that is compiled into the package and the page.
import fs from "node:fs";

export function notices() {
  const emscripten = /CMAKE_TOOLCHAIN_FILE:\w+=(.*)\/cmake\/Modules/.exec(
    fs.readFileSync("build/wasm/CMakeCache.txt", "utf8"),
  )?.[1];
  const files = {
    Emscripten: `${emscripten}/LICENSE`,
    musl: `${emscripten}/system/lib/libc/musl/COPYRIGHT`,
    "libc++": `${emscripten}/system/lib/libcxx/LICENSE.TXT`,
    zlib: "build/wasm/sources/zlib/debian/copyright",
    libpng: "build/wasm/sources/libpng1.6/LICENSE",
    Zstandard: "build/wasm/sources/libzstd/LICENSE",
    pugixml: "build/wasm/sources/pugixml/LICENSE.md",
    utf8proc: "build/wasm/sources/utf8proc/LICENSE.md",
    RapidJSON: "/usr/share/doc/rapidjson-dev/copyright",
    fast_float: "/usr/share/doc/libfast-float-dev/copyright",
  };
  return Object.entries(files)
    .map(([name, file]) => `======== ${name} ========\n\n${fs.readFileSync(file, "utf8")}\n`)
    .join("\n");
}
