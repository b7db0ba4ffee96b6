// Small levels for the tests of the package and of the page.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { crc32, deflateSync } from "node:zlib";

const cells = (cell) => Array.from({ length: 60 }, (_, i) => cell(i % 10, Math.floor(i / 10))).join();
const layer = (name, cell) =>
  `<layer name="${name}" width="10" height="6"><data encoding="csv">${cells(cell)}</data></layer>`;

/** A room of 10 by 6 tiles, with a floor at y = 80 and a wall on each side. */
export const cave = {
  "maps/cave.tmx": `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../tiles/rock set.tsx"/>
 ${layer("Sky", () => 2)}
 ${layer("Walls", (x, y) => Number(y === 5 || x === 0 || x === 9))}
 <objectgroup name="Things">
  <object id="1" type="player" x="40" y="80"><point/></object>
  <object id="2" type="box" x="112" y="32" width="16" height="16">
   <properties>
    <property name="heavy" type="bool" value="true"/>
    <property name="mass" type="float" value="2.5"/>
    <property name="__proto__" value="text"/>
   </properties>
  </object>
 </objectgroup>
</map>`,
  "tiles/rock set.tsx": `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="rock.png" width="32" height="16"/>
</tileset>`,
};

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** A grey PNG of 200 by 64 pixels, black below y = 48. */
export const picture = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  chunk("IHDR", Buffer.from([0, 0, 0, 200, 0, 0, 0, 64, 8, 0, 0, 0, 0])),
  chunk(
    "IDAT",
    deflateSync(Uint8Array.from({ length: 201 * 64 }, (_, i) => (i % 201 && i < 201 * 48 ? 255 : 0))),
  ),
  chunk("IEND", Buffer.alloc(0)),
]);

/** Writes files into a new folder, which goes when the test ends. */
export function writeFolder(t, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "abut-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}
