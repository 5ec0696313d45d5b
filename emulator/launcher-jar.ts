import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";

const littleEndian = (bytes: number, ...values: number[]): Buffer => {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [index, value] of values.entries()) buffer.writeUIntLE(value, index * bytes, bytes);
  return buffer;
};
const u16 = (...values: number[]): Buffer => littleEndian(2, ...values);
const u32 = (...values: number[]): Buffer => littleEndian(4, ...values);

/** A zip archive of one uncompressed file. */
function zipOf(name: Buffer, data: Buffer): Buffer {
  const shared = [u16(10, 0, 0, 0, 0x21), u32(crc32(data), data.length, data.length), u16(name.length, 0)];
  const entry = Buffer.concat([u32(0x04034b50), ...shared, name, data]);
  const directory = Buffer.concat([u32(0x02014b50), u16(10), ...shared, u16(0, 0, 0), u32(0, 0), name]);
  const end = [u32(0x06054b50), u16(0, 0, 1, 1), u32(directory.length, entry.length), u16(0)];
  return Buffer.concat([entry, directory, ...end]);
}

/** A jar that holds only a manifest, so that `java -jar` can run a class of a jar that names no main class. */
export function launcherJar(jar: string, mainClass: string): Buffer {
  const manifest = ["Manifest-Version: 1.0", `Main-Class: ${mainClass}`, `Class-Path: ${pathToFileURL(jar)}`]
    // A manifest's lines are 72 bytes at most, and go on after a space.
    .map((line) => `${line.replace(/.{70}(?=.)/g, "$&\n ")}\n`)
    .join("");
  return zipOf(Buffer.from("META-INF/MANIFEST.MF"), Buffer.from(manifest));
}
